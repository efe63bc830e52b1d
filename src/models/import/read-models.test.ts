import { expect, test } from 'vitest';
import { UNWATCHED } from '../../contract/task';
import { zip } from '../../testing/array-files';
import { seededWeights, torchCheckpoint } from '../../testing/checkpoint-files';
import { frame } from '../../testing/folder-files';
import { onnx } from '../../testing/onnx-files';
import { readModels } from './read-models';

const read = (files) =>
  readModels(
    Object.entries(files).map(([path, data]) => ({ path, blob: new Blob([data]) })),
    undefined,
    { architectures: [] },
    UNWATCHED,
  );

test.each([
  ['a camera description', { 'a.png': frame(), 'camera_model.json': '{"fx": 300}' }],
  ['tensors of events', { 'a.png': frame(), 'voxel.pt': torchCheckpoint(seededWeights([['v', [2]]])) }],
  ['a zip with a data folder', { 'set.zip': zip({ 'cam0/data/1403636579.png': frame() }) }],
])('a recording with %s is no model', async (_, files) => {
  expect(await read(files)).toEqual({ models: [], rest: [...Object.keys(files).keys()] });
});

test('each model.json takes the graph in its own folder', async () => {
  const graphs = {
    a: onnx({ nodes: [['Relu', ['x'], 'y']] }),
    b: onnx({ nodes: [['Sigmoid', ['x'], 'y']] }),
  };
  const manifest = (id) => ({
    formatVersion: 1,
    id,
    name: id,
    provenance: { weights: 'user', description: '' },
    stages: [{ graph: 'model.onnx', inputs: [{ name: 'x', value: 'image' }], outputs: ['y'] }],
    output: 'y',
    recipe: { match: 'none' },
  });
  const files = ['a', 'b'].flatMap((id) => [
    [`${id}/model.json`, JSON.stringify(manifest(id))],
    [`${id}/model.onnx`, graphs[id]],
  ]);
  const { models, rest } = await read({ ...Object.fromEntries(files), 'requirements.txt': 'torch' });
  expect([models.map((model) => model.files['model.onnx'].size), rest]).toEqual([
    [graphs.a.length, graphs.b.length],
    [],
  ]);
});
