import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';
import { collectLicences, writeLicences } from './scripts/licences.ts';

export default defineConfig({
  // Relative addresses let the build be served under any path.
  base: './',
  plugins: [react(), collectLicences(), writeLicences()],
  assetsInclude: ['**/*.onnx'],
  worker: {
    format: 'es',
    plugins: () => [collectLicences()],
    // Keeps lazy chunks from importing the worker's entry, which WebKit would then run a second time.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [{ name: 'shared', tags: ['$initial'], test: (id) => !id.endsWith('/worker.ts') }],
        },
      },
    },
  },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 700 },
  // Found late, in the worker, a dependency would make the development server reload the page.
  optimizeDeps: { entries: ['index.html', 'src/engine/worker.ts'], exclude: ['onnxruntime-web'] },
  test: { include: ['src/**/*.test.ts'], setupFiles: ['src/testing/setup.ts'], testTimeout: 60_000 },
});
