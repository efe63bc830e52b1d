import { expect, test } from 'vitest';
import { bundledModels } from '../testing/node-platform';
import { modelOfStored } from './stored-model';

// Records as users' browsers hold them. Never edit these: add a version and a migration instead.

test('a checkpoint of format 1 opens', async () => {
  const { manifest, files } = modelOfStored(
    {
      formatVersion: 1,
      kind: 'checkpoint',
      id: 'see-net-paper-0badcafe',
      addedAt: 1,
      architecture: 'see-net-paper',
      fileName: 'model_best.pth.tar',
      repeat: 20,
      weights: new Blob(['aaaabbbb']),
      byteRanges: { 'image_head.weight': [4, 8] },
    },
    bundledModels(),
  );
  expect(manifest).toMatchObject({ id: 'see-net-paper-0badcafe', name: 'SEE-Net · model_best.pth.tar' });
  expect(manifest.stages.map(({ repeat }) => repeat)).toEqual([1, 20, 1]);
  expect(await files.data('image_head.weight').text()).toBe('bbbb');
});

test('graphs of format 1 open', async () => {
  const { manifest, files } = modelOfStored(
    {
      formatVersion: 1,
      kind: 'graphs',
      id: 'mine',
      addedAt: 1,
      manifest: {
        formatVersion: 1,
        id: 'mine',
        name: 'Mine',
        provenance: { weights: 'user', description: 'Your model mine.onnx.' },
        events: { rule: 'bilinear', bins: 5, scale: 1, window: 'before' },
        brightnessRank: 1,
        sizeMultiple: 2,
        range: [-1, 1],
        stages: [
          {
            graph: 'mine.onnx',
            inputs: [{ name: 'x', value: 'image' }],
            outputs: [{ name: 'y', value: 'output' }],
          },
        ],
        output: 'output',
        recipe: { match: 'none' },
      },
      files: { 'mine.onnx': new Blob([Uint8Array.of(8, 8)]) },
    },
    bundledModels(),
  );
  expect(manifest).toMatchObject({
    events: { bins: 5, padding: 'zeros' },
    range: [-1, 1],
    recipe: { views: 1 },
  });
  expect([...(await files.graph('mine.onnx'))]).toEqual([8, 8]);
});
