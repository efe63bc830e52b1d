import { describe, expect, test } from 'vitest';

import { parseManifest } from './manifest';
import { getValue, StageCache } from './stages';

const GRAPHS = {
  encode: ({ image }) => ({ features: 10 * image, spare: 0 }),
  step: ({ z, time, brightness }) => ({ next: z + brightness + time }),
};
const manifestWith = (stages, output = 'features') => ({
  formatVersion: 1,
  id: 'test',
  name: 'Test',
  provenance: { weights: 'ours', description: '' },
  stages,
  output,
  recipe: { match: 'none' },
});
const { stages } = parseManifest(
  manifestWith([
    { graph: 'encode', inputs: ['image'], outputs: ['features'] },
    {
      graph: 'step',
      repeat: 4,
      inputs: [{ name: 'z', value: 'features' }, 'time', 'brightness'],
      outputs: [{ name: 'next', value: 'features' }],
    },
  ]),
);

/** Runs the stages on plain numbers, and tracks what ran and what is still held. */
function bench() {
  const state = { runs: [], held: 0, failsAt: Infinity };
  const hold = (tensor) => {
    state.held++;
    return { tensor, release: () => state.held-- };
  };
  const mapValues = (object, convert) =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [name, convert(value)]));
  const cache = new StageCache({
    scalar: hold,
    graph: async ({ graph }) => ({
      run: async (inputs) => mapValues(GRAPHS[graph](mapValues(inputs, ({ tensor }) => tensor)), hold),
    }),
    async beforeRun({ graph }) {
      if (state.runs.push(graph) === state.failsAt) throw new Error('Cancelled.');
    },
  });
  const run = async (sources, stopAfter = 4, repeat = 4) => {
    const scheduled = [
      { stage: stages[0], repeat: 1, stopAfter: 1 },
      { stage: stages[1], repeat, stopAfter },
    ];
    const lazy = mapValues(sources, (tensor) => ({ key: String(tensor), get: async () => ({ tensor }) }));
    return (await getValue(cache.connect(scheduled, new Map(Object.entries(lazy))).values, 'features'))
      .tensor;
  };
  return { state, cache, run };
}

describe('stages', () => {
  test('a repeated stage feeds itself, with the time of each round', async () => {
    expect(await bench().run({ image: 2, brightness: 100 })).toBe(20 + 400 + 0.25 + 0.5 + 0.75);
  });

  test('it can be given more rounds, or be stopped after any', async () => {
    const { run } = bench();
    expect(await run({ image: 2, brightness: 100 }, 2, 8)).toBe(20 + 200 + 0.125);
    expect(await run({ image: 2, brightness: 100 }, 0, 8)).toBe(20);
  });

  test('only what depends on a changed value runs again', async () => {
    const { state, run } = bench();
    await run({ image: 2, brightness: 1 });
    await run({ image: 2, brightness: 1 });
    await run({ image: 2, brightness: 3 });
    await run({ image: 5, brightness: 3 });
    expect(state.runs.map((graph) => graph[0]).join('')).toBe('essssssssessss');
  });

  test('a cancelled run leaks nothing and keeps what it had finished', async () => {
    const { state, cache, run } = bench();
    state.failsAt = 4;
    await expect(run({ image: 2, brightness: 0 })).rejects.toThrow('Cancelled.');
    expect(await run({ image: 2, brightness: 0 })).toBe(21.5);
    expect(state.runs.filter((graph) => graph === 'encode')).toHaveLength(1);
    cache.release();
    expect(state.held).toBe(0);
  });
});

describe('manifests', () => {
  test('one that reads a value nothing provides is refused', () => {
    const stage = { graph: 'a.onnx', inputs: ['voxels'], outputs: ['features'] };
    expect(() => parseManifest(manifestWith([stage]))).toThrow(
      'a.onnx reads "voxels", which nothing provides',
    );
  });

  test('one that keeps what its steps do not make is refused', () => {
    const stage = { steps: [{ graph: 'a.onnx', inputs: ['image'], outputs: ['x'] }], keeps: ['features'] };
    expect(() => parseManifest(manifestWith([stage]))).toThrow('reads "features"');
  });
});
