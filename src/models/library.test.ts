import { expect, test } from 'vitest';
import { UNWATCHED } from '../contract/task';
import { libraryOf, record } from '../testing/library';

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
