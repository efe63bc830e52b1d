import { ModelLibrary } from '../models/library';
import { bundledModels, memoryRecords } from './node-platform';

export const record = (id, changes = {}) => ({
  formatVersion: 1,
  kind: 'graphs',
  id,
  addedAt: 1,
  manifest: {
    formatVersion: 1,
    id,
    name: id,
    provenance: { weights: 'user', description: '' },
    stages: [],
    output: 'image',
    recipe: { match: 'none' },
  },
  files: {},
  ...changes,
});

export async function libraryOf(...records) {
  const storage = memoryRecords(records);
  const library = new ModelLibrary(bundledModels(), storage, {
    test: async () => undefined,
    close: async () => undefined,
  });
  await library.load([]);
  return { library, storedIds: async () => (await storage.list()).map(({ id }) => id) };
}
