import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colourCase } from '../testing/colour-case';
import { eventsOf, largestDifference, paint, randomRows, rowsOf, scene } from '../testing/synthetic';
import { delayWithin, shuffleTimes } from './ablation';
import { colourGrid, sumColours } from './colour-events';

const gridOf = (frames, threshold) => colourGrid({ frames, size: frames[2], threshold });

test("the colour grid is the trainer's, in the middle of a sequence and at its start", () => {
  const { frames, grids } = colourCase();
  expect(largestDifference(gridOf(frames, 2), grids[2])).toBeLessThan(1e-6);
  expect(largestDifference(gridOf([undefined, undefined, ...frames.slice(0, 3)], 2), grids[0])).toBeLessThan(
    1e-6,
  );
});

test('a colour fires when it changes by the threshold, half in each of two bins', () => {
  const flat = (colour) => paint(1, 1, () => colour);
  const grid = gridOf([undefined, flat([10, 10, 10]), flat([15, 14, 5]), undefined, undefined], 5);
  expect([...grid.entries()].filter(([, count]) => count > 0)).toEqual(
    [1, 2, 26, 27].map((channel) => [channel, 0.5]),
  );
});

test('a still scene fires nothing, at any size', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 30 }), (width, height) => {
      expect(sumColours(gridOf(Array(5).fill(scene(width, height)), 1), 1).some(Boolean)).toBe(false);
    }),
  );
});

test.each([shuffleTimes, delayWithin])(
  '%o keeps the times and each pixel’s events, but not their pairing',
  (ablate) => {
    fc.assert(
      fc.property(fc.integer({ min: 20, max: 300 }), (count) => {
        const rows = randomRows(count, { seed: count });
        const ablated = rowsOf(ablate(eventsOf(rows)));
        const places = (list) => list.map((row) => row.slice(1).join()).sort((a, b) => a.localeCompare(b));
        expect(ablated.map(([time]) => time)).toEqual(rows.map(([time]) => time));
        expect(places(ablated)).toEqual(places(rows));
        expect(ablated).not.toEqual(rows);
      }),
    );
  },
);
