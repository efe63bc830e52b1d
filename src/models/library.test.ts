import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { caseSchema } from '../contract/case';
import { UNWATCHED } from '../contract/task';
import { preferences } from '../state/demo/preferences';
import { bundledModels, memoryRecords } from '../testing/node-platform';
import { ModelLibrary } from './library';

const record = (id, changes = {}) => ({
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

async function libraryOf(...records) {
  const storage = memoryRecords(records);
  const library = new ModelLibrary(bundledModels(), storage, {
    test: async () => undefined,
    close: async () => undefined,
  });
  await library.load([]);
  return { library, storedIds: async () => (await storage.list()).map(({ id }) => id) };
}

test('a stored model that does not open is listed with the reason, and only the user removes it', async () => {
  const { library, storedIds } = await libraryOf(
    record('later', { formatVersion: 2 }),
    record('broken', { manifest: {} }),
    record('gone', { kind: 'checkpoint', architecture: 'other', fileName: 'a.pth' }),
    record('good'),
  );
  expect(library.list().unreadable).toMatchObject([
    { id: 'later', reason: expect.stringContaining('later version') },
    { id: 'broken', reason: expect.stringContaining('model.json is not valid') },
    { id: 'gone', reason: expect.stringContaining('which this version does not have') },
  ]);
  expect(library.get('good').manifest.name).toBe('good');
  expect(await library.addFromCase(record('later'), UNWATCHED)).toBe('later-yours');
  await library.remove('broken');
  expect(await storedIds()).toEqual(['later', 'gone', 'good', 'later-yours']);
});

test('a stored model whose id a bundled one has since taken is kept under another', async () => {
  const { library, storedIds } = await libraryOf(record('gamma'));
  expect(['gamma', 'gamma-yours'].map((id) => library.summary(id).provenance.weights)).toEqual([
    'none',
    'user',
  ]);
  expect(await storedIds()).toEqual(['gamma-yours']);
});

test.each(['edi', 'complementary', 'curve'])(
  'a pin and settings of 0.4.1 follow a user’s %s',
  async (model) => {
    const { library } = await libraryOf(record(model));
    const { databases, localStorage } = JSON.parse(
      readFileSync('e2e/fixtures/release-0.4.1/browser.json', 'utf8'),
    );
    for (const [schema, stored] of [
      [caseSchema, databases[1].records[0].case],
      [preferences, JSON.parse(localStorage['evlux-settings'])],
    ]) {
      const isUsers = ({ settings, ...rest }) =>
        library.stored(schema.parse({ ...rest, settings: { ...settings, model } }).settings.model) !==
        undefined;
      expect([isUsers(stored), isUsers(schema.parse(stored))], 'as 0.4.1 and this release write it').toEqual([
        true,
        false,
      ]);
    }
  },
);
