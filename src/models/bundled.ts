import * as z from 'zod/mini';
import type { BundledFolder } from '../backends/bundled';
import { parseManifest, stepsOf } from './manifest';
import type { Model, ModelFiles } from './model';

const about = z.strictObject({
  group: z.enum(['ours', 'baseline', 'compact']),
  sentence: z.string(),
  diagram: z.array(z.array(z.string())),
});

/** `read` takes the address of a graph. */
export function bundledModel(folder: BundledFolder, read: ModelFiles['graph']): Model {
  const manifest = parseManifest(folder.manifest);
  return {
    manifest,
    about: z.optional(about).parse(folder.about),
    files: {
      graph: (file, task) => read(folder.graphs[file], task),
      data: () => undefined,
      downloads: [...new Set(stepsOf(manifest).map(({ graph }) => folder.graphs[graph]))],
    },
  };
}
