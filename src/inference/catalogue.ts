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

export async function download(url: string): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be downloaded (status ${response.status}).`);
  return new Uint8Array(await response.arrayBuffer());
}

const bundled = Object.entries(manifests).map(
  ([path, json]): Model => ({
    manifest: parseManifest(json),
    files: { graph: (file) => download(graphUrls[path.replace('model.json', file)]), data: () => undefined },
  }),
);

/** The folders of models/ that are ready to run. */
export const BUNDLED_MODELS = bundled.filter(({ manifest }) => !manifest.checkpoint);
/** Those that wait for a user's checkpoint. */
export const ARCHITECTURES = bundled.filter(({ manifest }) => manifest.checkpoint);
