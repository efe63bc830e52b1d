/** Builds the command. It reads the graphs and the runtime from the app's build, where they have the same names. */
import { resolve } from 'node:path';
import { defaultServerConditions, defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { collectLicences, writeLicences } from './scripts/licences.ts';
import { assetFileNames } from './scripts/offline.ts';

export default defineConfig({
  publicDir: false,
  plugins: [collectLicences(), writeLicences()],
  // The package offers this build to browsers only. It runs in Node on Dawn.
  resolve: {
    alias: { 'onnxruntime-web/webgpu': resolve('node_modules/onnxruntime-web/dist/ort.webgpu.min.mjs') },
  },
  assetsInclude: ['**/*.onnx'],
  define: { VERSION: JSON.stringify(manifest.version) },
  ssr: {
    noExternal: true,
    external: ['open', 'sirv', 'sharp', 'onnxruntime-node', 'webgpu'],
    resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultServerConditions] },
  },
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist-cli',
    target: 'node20',
    assetsInlineLimit: 0,
    rolldownOptions: { checks: { pluginTimings: false }, output: { assetFileNames } },
  },
});
