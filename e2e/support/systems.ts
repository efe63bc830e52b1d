import { colourCase } from '../../src/testing/colour-case';
import { png } from '../../src/testing/image-files';
import { ANY_IMAGE, onnx } from '../../src/testing/onnx-files';
import { largestDifference } from '../../src/testing/synthetic';
import { expect } from './app';

/** The files of a model with the id "mine". */
export function modelFiles(graph, rest = {}) {
  const stage = { graph: 'mine.onnx', inputs: Object.keys(graph.inputs), outputs: ['y'] };
  const manifest = {
    formatVersion: 1,
    id: 'mine',
    name: 'Mine',
    provenance: { weights: 'user', description: '' },
    stages: [stage],
    output: 'y',
    recipe: { match: 'none' },
    ...rest,
  };
  return { 'mine.onnx': onnx(graph), 'model.json': JSON.stringify(manifest) };
}

/** Gives the image's pixel to the right, plus a tenth of the events of the pixel below. No view is like another. */
export const LOPSIDED_MODEL = modelFiles(
  {
    inputs: { image: ANY_IMAGE, voxels: [1, 1, 'height', 'width'] },
    weights: {
      right: { shape: [3, 3, 3, 3], values: Array.from({ length: 81 }, (_, i) => Number(i % 36 === 5)) },
      below: { shape: [3, 1, 3, 3], values: Array.from({ length: 27 }, (_, i) => (i % 9 === 7 ? 0.1 : 0)) },
    },
    nodes: [
      ['Conv', ['image', 'right'], 'a', { pads: [1, 1, 1, 1] }],
      ['Conv', ['voxels', 'below'], 'b', { pads: [1, 1, 1, 1] }],
      ['Add', ['a', 'b'], 'y'],
    ],
  },
  { events: { rule: 'sum', bins: 1, window: 'around' }, sizeMultiple: 4 },
);

export async function openSequence(app, files) {
  await app.open(files);
  await app.call('correct', 'kind', 'sequence');
}

export async function expectTrainersColourGrid(app, model = 'llve-seg') {
  const { frames, grids } = colourCase();
  await openSequence(app, Object.fromEntries(frames.map((frame, index) => [`${index}.png`, png(frame)])));
  for (const frame of [0, 2]) {
    await app.call('set', { model, frame });
    const { channels, data } = await app.call('voxels');
    expect(channels).toBe(30);
    expect(largestDifference(data, grids[frame])).toBeLessThan(1e-6);
  }
}
