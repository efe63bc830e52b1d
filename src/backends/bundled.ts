/** The folders of models/, as the bundler finds them. */
const jsons = import.meta.glob<unknown>('../../models/*/{model,about}.json', {
  eager: true,
  import: 'default',
});
const graphs = import.meta.glob<string>('../../models/*/*.onnx', {
  eager: true,
  import: 'default',
  query: '?url',
});

export interface BundledFolder {
  manifest: unknown;
  about: unknown;
  /** Where the build has put each, by its name in the folder. */
  graphs: Record<string, string>;
}

export const BUNDLED: BundledFolder[] = Object.keys(jsons)
  .filter((path) => path.endsWith('/model.json'))
  .map((path) => {
    const folder = path.slice(0, -'model.json'.length);
    const own = Object.entries(graphs).filter(([graph]) => graph.startsWith(folder));
    return {
      manifest: jsons[path],
      about: jsons[`${folder}about.json`],
      graphs: Object.fromEntries(own.map(([graph, url]) => [graph.slice(folder.length), url])),
    };
  });
