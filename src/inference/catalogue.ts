import { type Manifest, parseManifest } from './manifest';

export interface Model {
  manifest: Manifest;
  graphUrl(file: string): string;
}

const manifests = import.meta.glob<unknown>('../../models/*/model.json', {
  eager: true,
  import: 'default',
});
const graphUrls = import.meta.glob<string>('../../models/*/*.onnx', {
  eager: true,
  import: 'default',
  query: '?url',
});

/** Every folder of models/ that has a model.json, by name. */
export const BUNDLED_MODELS: Model[] = Object.entries(manifests).map(([path, json]) => ({
  manifest: parseManifest(json),
  graphUrl: (file) => graphUrls[path.replace('model.json', file)],
}));
