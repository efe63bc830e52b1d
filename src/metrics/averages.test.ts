import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paint, seededRandom } from '../testing/synthetic';
import { averagesOf } from './averages';
import { blockErrors, flickerBetween } from './flicker';
import { responseOf } from './sweep';

const samples = (scene, mapping, ...values) => values.map((value) => ({ scene, mapping, value }));

test('frames are averaged within a mapping, and then the mappings', () => {
  const both = [...samples('a', 'low-normal', 10, 20, 30), ...samples('a', 'high-normal', 40)];
  expect(averagesOf(both)).toEqual({
    'low-normal': { value: 20 },
    'high-normal': { value: 40 },
    report: { value: 30 },
  });
  expect(averagesOf([...both, ...samples('a', 'normal-normal', 60)])).toMatchObject({
    report: { value: 30 },
    scorer: { value: 40 },
  });
});

test('the interval is over scenes, so more frames of the same scenes do not narrow it', () => {
  const random = seededRandom(3);
  const means = Array.from({ length: 60 }, () => 20 + random(1000) / 100);
  const intervalWith = (frames) =>
    averagesOf(
      means.flatMap((mean, scene) => samples(String(scene), 'low-normal', ...Array(frames).fill(mean))),
    ).report.interval;
  const [low, high] = intervalWith(1);
  const average = means.reduce((sum, mean) => sum + mean) / 60;
  const standardError = Math.sqrt(means.reduce((sum, mean) => sum + (mean - average) ** 2, 0)) / 60;
  expect((high - low) / (2 * 1.96 * standardError)).toBeCloseTo(1, 1);
  expect(intervalWith(50)).toEqual([expect.closeTo(low, 9), expect.closeTo(high, 9)]);
});

test('a rare mapping does not narrow the intervals of the others', () => {
  const low = [...samples('a', 'low-normal', 10), ...samples('b', 'low-normal', 20)];
  const all = averagesOf([...low, ...samples('a', 'high-normal', 30), ...samples('b', 'normal-normal', 45)]);
  expect(all['low-normal']).toEqual({ value: 15, interval: [10, 20] });
  expect(all.scorer).toEqual({ value: 30 });
});

test('an interval lies within the range of the values', () => {
  const sample = fc.record({
    scene: fc.constantFrom('a', 'b', 'c', 'd'),
    mapping: fc.constantFrom('low-normal', 'high-normal'),
    value: fc.integer({ min: 0, max: 50 }),
  });
  fc.assert(
    fc.property(fc.array(sample, { minLength: 1 }), (drawn) => {
      const { value, interval = [value, value] } = averagesOf(drawn).report;
      const values = drawn.map((each) => each.value);
      expect(Math.min(value, interval[0])).toBeGreaterThanOrEqual(Math.min(...values) - 1e-9);
      expect(Math.max(value, interval[1])).toBeLessThanOrEqual(Math.max(...values) + 1e-9);
    }),
    { numRuns: 15 },
  );
});

test('flicker is a change of brightness that the reference does not have', () => {
  const flat = (level) => paint(40, 20, () => [level, level, level]);
  const flicker = (outputs, references) =>
    flickerBetween(...[0, 1].map((i) => blockErrors(flat(outputs[i]), flat(references[i]))));
  expect(flicker([50, 90], [60, 100])).toBe(0);
  expect(flicker([50, 57], [60, 60])).toBe(7);
});

test("a sweep's response", () => {
  expect(responseOf([0.25, 0.5, 0.75], [0.25, 0.625, 0.5])).toEqual({
    meanError: 0.125,
    largestError: 0.25,
    isMonotonic: false,
  });
  expect(responseOf([0.25, 0.5], [0.25, 0.25]).isMonotonic).toBe(true);
});
