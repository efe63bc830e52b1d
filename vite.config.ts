import { statSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defaultClientConditions, type Plugin } from 'vite';
import { defineConfig } from 'vitest/config';
import { compress } from './scripts/compress.ts';
import { collectLicences, writeLicences } from './scripts/licences.ts';
import { manual } from './scripts/manual.ts';
import { assetFileNames, offline } from './scripts/offline.ts';
import { CONTENT_SECURITY_POLICY, ISOLATION_HEADERS } from './src/cli/policy.ts';

/** On a busy machine, the bundler would print a table of its own timings. */
const checks = { pluginTimings: false };
const RUNTIME = 'node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded';

/** In the page itself, because a static host sets no headers. The development server needs inline scripts. */
const securityPolicy: Plugin = {
  name: 'security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: CONTENT_SECURITY_POLICY } },
  ],
};

export default defineConfig({
  // Relative addresses let the build be served under any path.
  base: './',
  plugins: [react(), collectLicences(), writeLicences(), securityPolicy, manual(), offline(), compress()],
  define: {
    CPU_RUNTIME_BYTES: statSync(`${RUNTIME}.wasm`).size,
    WEBGPU_RUNTIME_BYTES: statSync(`${RUNTIME}.asyncify.wasm`).size,
  },
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
  server: { headers: ISOLATION_HEADERS },
  assetsInclude: ['**/*.onnx'],
  worker: {
    format: 'es',
    plugins: () => [collectLicences()],
    // Keeps lazy chunks from importing the worker's entry, which WebKit would then run a second time.
    rolldownOptions: {
      checks,
      output: {
        assetFileNames,
        codeSplitting: {
          groups: [{ name: 'shared', tags: ['$initial'], test: (id) => !id.endsWith('/worker.ts') }],
        },
      },
    },
  },
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    rolldownOptions: { checks, output: { assetFileNames } },
  },
  // Found late, in the worker, a dependency would make the development server reload the page.
  optimizeDeps: {
    entries: ['index.html', 'src/**/worker.ts'],
    exclude: ['onnxruntime-web', '@jsquash/png', '@jsquash/webp'],
  },
  test: {
    include: ['{src,evaluation}/**/*.test.ts'],
    setupFiles: ['src/testing/setup.ts'],
    testTimeout: 60_000,
    // The default leaves one core out, which of two is half.
    maxWorkers: '100%',
  },
});
