import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Plugin } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { MODEL_CACHE, MODEL_LIST } from '../src/state/demo/offline-names.ts';

const ALWAYS_CACHED = [
  'src/backends/keep-alive.onnx',
  ...readdirSync('models/evlux')
    .filter((name) => !name.endsWith('-fp16.onnx'))
    .map((name) => `models/evlux/${name}`),
].map((path) => readFileSync(path));

/** What loads on demand goes to models/: the two runtimes, and graphs, which are told by content, since equal files are emitted once. */
export function assetFileNames({ names, source }: { names: string[]; source: string | Uint8Array }): string {
  const isOnDemand =
    /^ort-.*\.wasm$/.test(names[0] ?? '') ||
    (names[0]?.endsWith('.onnx') && !ALWAYS_CACHED.some((file) => file.equals(Buffer.from(source))));
  // Some hosts do not know .mjs for a script.
  const extension = names[0]?.endsWith('.mjs') ? '.js' : '[extname]';
  return `${isOnDemand ? 'models' : 'assets'}/[name]-[hash]${extension}`;
}

function integrityOf(content: string | Uint8Array): string {
  return `sha256-${createHash('sha256').update(content).digest('base64')}`;
}

function listModelFiles(): Plugin {
  return {
    name: 'list-model-files',
    enforce: 'post',
    generateBundle(_, bundle) {
      const files = Object.values(bundle).flatMap((file) =>
        file.type === 'asset' && file.fileName.startsWith('models/')
          ? { url: file.fileName, bytes: file.source.length, integrity: integrityOf(file.source) }
          : [],
      );
      this.emitFile({ type: 'asset', fileName: MODEL_LIST, source: JSON.stringify(files) });
    },
  };
}

export function offline(): Plugin[] {
  const pwa = VitePWA({
    injectRegister: false,
    manifest: {
      name: 'Evlux',
      short_name: 'Evlux',
      description: 'Event-guided brightness restoration, computed in your browser.',
      theme_color: '#1c1c1c',
      background_color: '#101010',
      icons: [
        { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' },
        { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
      ],
    },
    workbox: {
      globPatterns: ['**/*'],
      globIgnores: [
        'models/**',
        '**/*.br',
        'samples/box.webm',
        'licences.txt',
        'assets/inter-latin-ext-*',
        'assets/inter-{cyrillic,greek,vietnamese}*',
      ],
      maximumFileSizeToCacheInBytes: 2 ** 26,
      ignoreURLParametersMatching: [/./],
      navigateFallback: null,
      // The first visit's page is served from the cache at once. Later versions wait for their turn.
      clientsClaim: true,
      inlineWorkboxRuntime: true,
      // A bad download then fails the installation, which the next visit repeats. Hosts may rewrite pages and scripts.
      manifestTransforms: [
        (entries) => ({
          manifest: entries.map((entry) =>
            /\.(onnx|wasm)$/.test(entry.url)
              ? { ...entry, integrity: integrityOf(readFileSync(`dist/${entry.url}`)) }
              : entry,
          ),
        }),
      ],
      runtimeCaching: [
        {
          urlPattern: /\.(onnx|wasm)$/,
          handler: 'CacheFirst',
          // Only the page writes to this cache, once it has checked a file.
          options: { cacheName: MODEL_CACHE, plugins: [{ cacheWillUpdate: async () => null }] },
        },
      ],
    },
  });
  return [listModelFiles(), ...pwa];
}
