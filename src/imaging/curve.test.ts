import fc from 'fast-check';
import { expect, test } from 'vitest';
import { largestDifference, paint, scene } from '../testing/synthetic';
import { planesOf, rgbOf, wholeOf } from './frame';
import { curveOf, levelHistogram, quantise, solveTone } from './mean-matching';

const toneOf = (frame, method, brightness) => solveTone(planesOf(frame, wholeOf(frame)), method, brightness);
const matched = (frame, method, brightness) =>
  rgbOf(quantise(planesOf(frame, wholeOf(frame)), frame, toneOf(frame, method, brightness)));
/** Black but for a ramp over the top tenth. */
const NIGHT = paint(200, 10, (x, y) => Array(3).fill(y === 0 ? 1 + (x >> 1) : 0));

test('the curve is a gain as long as that clips nothing', () => {
  const frame = scene(24, 24, { gain: 0.2 });
  expect(toneOf(frame, 'curve', 0.3).shoulder).toBe(0);
  expect(largestDifference(matched(frame, 'curve', 0.3), matched(frame, 'gain', 0.3))).toBeLessThanOrEqual(1);
});

test('the curve takes the 99.9th percentile to white, whatever lies above it', () => {
  const frame = paint(1000, 1, (x) => Array(3).fill(x === 0 ? 255 : x === 1 ? 100 : 10));
  expect([...matched(frame, 'curve', 0.6).subarray(0, 9)]).toEqual([
    255, 255, 255, 255, 255, 255, 153, 153, 153,
  ]);
  const { gain, shoulder } = toneOf(frame, 'curve', 0.6);
  expect(gain - shoulder).toBeCloseTo(255 / 100, 4);
});

test.each(['curve', 'gain', 'gamma'])(
  '%s lifts a largely black picture, and leaves it its levels',
  (method) => {
    expect(toneOf(NIGHT, method, 0.4).lift).toBeCloseTo(0.4 - (0.3 * 0.6 * 0.1) / 0.9, 6);
    const shown = matched(NIGHT, method, 0.4);
    expect(new Set(shown).size).toBeGreaterThan(70);
    expect(shown.filter((level) => level === 255).length).toBe(0);
  },
);

test.each(['curve', 'gain', 'gamma'])('%s leaves a little black as it is', (method) => {
  const frame = paint(100, 1, (x) => Array(3).fill(x < 15 ? 0 : x));
  expect(toneOf(frame, method, 0.5).lift).toBe(0);
});

test("a frame's 8-bit histogram gives the curve that mean matching applies", () => {
  const frames = fc.oneof(
    fc.constant(NIGHT),
    fc.record({ seed: fc.nat(), gain: fc.constantFrom(0, 0.01, 0.1, 1) }).map((each) => scene(24, 24, each)),
  );
  fc.assert(
    fc.property(frames, fc.integer({ min: 1, max: 99 }), (frame, percent) => {
      const { gain, shoulder, lift } = toneOf(frame, 'curve', percent / 100);
      const curve = curveOf(levelHistogram(frame), percent / 100);
      expect(largestDifference(curve, [gain, shoulder, lift])).toBeLessThan(1e-4 * Math.max(gain, 1));
    }),
  );
});
