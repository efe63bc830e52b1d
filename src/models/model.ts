import { download } from '../backends/download';
import { type Manifest, parseManifest } from './manifest';

/** Where a model's graphs and weights come from. Sessions are kept for as long as this lives. */
export interface ModelFiles {
  graph(file: string): Promise<Uint8Array<ArrayBuffer>>;
  /** A graph's external data, by its location. */
  data(location: string): Blob | undefined;
}

export interface Model {
  manifest: Manifest;
  files: ModelFiles;
}

const manifests = import.meta.glob<unknown>('../../models/*/model.json', { eager: true, import: 'default' });
const graphUrls = import.meta.glob<string>('../../models/*/*.onnx', {
  eager: true,
  import: 'default',
  query: '?url',
});

const bundled = Object.entries(manifests).map(
  ([path, json]): Model => ({
    manifest: parseManifest(json),
    files: { graph: (file) => download(graphUrls[path.replace('model.json', file)]), data: () => undefined },
  }),
);

/** The default, the challenge's baseline, its entries by rank, then the rest. */
const ORDER = [
  'evlux',
  'see-net',
  'event-scam',
  'event-restormer',
  'event-fuse',
  'evlcd',
  'refm',
  'see-splitnet',
  'llve-seg',
];

function placeOf({ manifest }: Model): number {
  return [...ORDER, manifest.id].indexOf(manifest.id);
}

/** The folders of models/ that are ready to run. */
export const BUNDLED_MODELS = bundled
  .filter(({ manifest }) => !manifest.checkpoint)
  .sort((a, b) => placeOf(a) - placeOf(b));
/** Those that wait for a user's checkpoint. */
export const ARCHITECTURES = bundled.filter(({ manifest }) => manifest.checkpoint);
