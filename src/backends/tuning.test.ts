import { expect, test } from 'vitest';
import { Cancelled, UNWATCHED } from '../contract/task';
import { Tuner } from './tuning';

const valueOf = (data, size = data.length) => ({
  tensor: { data, dims: [size], size },
  release: () => undefined,
});
const LARGE = 2 ** 23;

/** Each way doubles its input, times its `factor`, and takes its `time`. */
async function tuned(ways, size) {
  const [ran, open] = [[], new Set()];
  let clock = 0;
  const graphOf = (way) => {
    const { factor = 1, time, fails } = ways[way];
    if (fails) throw new Error('no such shader');
    open.add(way);
    return {
      run: ({ x }) => {
        ran.push(way);
        clock += time;
        return Promise.resolve({ y: valueOf(x.tensor.data.map((each) => 2 * each * factor)) });
      },
      release: () => Promise.resolve(open.delete(way)),
    };
  };
  const tuner = new Tuner({
    capture: ({ bytes }) => Promise.resolve(graphOf(bytes)),
    read: ({ tensor }) => Promise.resolve(tensor.data),
    time: async (work) => {
      const began = clock;
      await work();
      return clock - began;
    },
    guarded: (work) => work(),
  });
  const graph = tuner.tunable(graphOf('plain'), {
    name: 'a',
    bytes: 'captured',
    fp16: () => Promise.resolve('fp16'),
  });
  const wayAt = async (length) => {
    await graph.run({ x: valueOf(Float32Array.of(1, 2), length) });
    return ran.at(-1);
  };
  expect(await wayAt(size), 'before tuning').toBe('plain');
  await tuner.tune(() => wayAt(size), UNWATCHED);
  return { way: await wayAt(size), wayAt, open, graph, tuner };
}

const plain = { time: 10 };

test.each([
  ['the fastest', { captured: { time: 8 }, fp16: { time: 5, factor: 1.001 } }, LARGE, 'fp16'],
  ['no fp16 for a small frame', { captured: { time: 8 }, fp16: { time: 5 } }, 100, 'captured'],
  ['nothing slower', { captured: { time: 10 }, fp16: { time: 12 } }, LARGE, 'plain'],
  [
    'nothing that is off',
    { captured: { time: 8, factor: 1.001 }, fp16: { time: 5, factor: 1.02 } },
    LARGE,
    'plain',
  ],
  ['nothing that gives NaN', { captured: { time: 8 }, fp16: { time: 5, factor: NaN } }, LARGE, 'captured'],
  ['nothing that fails to open', { captured: { time: 8 }, fp16: { fails: true } }, LARGE, 'captured'],
])('tuning keeps %s', async (_, ways, size, expected) => {
  const { way, open, graph } = await tuned({ plain, ...ways }, size);
  expect(way).toBe(expected);
  expect(open).toEqual(new Set(['plain', expected]));
  await graph.release();
  expect(open.size).toBe(0);
});

test('a choice holds for its shapes alone, and until a reset', async () => {
  const { wayAt, tuner, open } = await tuned({ plain, captured: { time: 1 } }, 100);
  expect([await wayAt(200), await wayAt(100)]).toEqual(['plain', 'captured']);
  await tuner.reset();
  expect([await wayAt(100), ...open]).toEqual(['plain', 'plain']);
});

test('tuning can be cancelled at each of its steps, and leaves at most the chosen graph open', async () => {
  const { wayAt, tuner, open } = await tuned({ plain, captured: { time: 8 }, fp16: { time: 5 } }, LARGE);
  for (let allowed = 0; allowed < 19; allowed++) {
    let steps = 0;
    const task = { step: () => (steps++ < allowed ? Promise.resolve() : Promise.reject(new Cancelled())) };
    await expect(tuner.tune(() => wayAt(LARGE), task)).rejects.toThrow('Cancelled');
    expect(open).toEqual(new Set(['plain', await wayAt(LARGE)]));
  }
});
