import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paddedWhole } from '../imaging/tiles';
import { eventsOf, randomRows } from '../testing/synthetic';
import { fitEvents, tilesFor, workingSize } from './working-size';

const DEFAULT_BINDING = 2 ** 25;
const manifestWith = (sizeMultiple) => ({ stages: [{}], sizeMultiple, widestTensor: 64 });

test('a frame that fits keeps its size', () => {
  expect(workingSize({ width: 346, height: 260 }, manifestWith(32), DEFAULT_BINDING)).toEqual({
    width: 346,
    height: 260,
  });
});

test('a reduced frame fits one buffer, padding included', () => {
  const side = fc.integer({ min: 1, max: 9000 });
  fc.assert(
    fc.property(side, side, fc.constantFrom(1, 4, 32, 128), (width, height, multiple) => {
      const padded = paddedWhole(
        workingSize({ width, height }, manifestWith(multiple), DEFAULT_BINDING),
        multiple,
      );
      expect(64 * padded.width * padded.height).toBeLessThanOrEqual(DEFAULT_BINDING);
    }),
  );
});

test('a frame is tiled only once its widest tensor would be too large', () => {
  const count = (changes, largest) =>
    tilesFor({ width: 1280, height: 720 }, { ...manifestWith(8), tileMargin: 64, ...changes }, largest)
      .length;
  expect(count({}, 2 * DEFAULT_BINDING)).toBe(1);
  expect(count({}, DEFAULT_BINDING)).toBe(2);
  expect(count({ widestTensor: 96 }, 2 * DEFAULT_BINDING)).toBe(2);
  expect(count({ events: { bins: 96 } }, 2 * DEFAULT_BINDING)).toBe(2);
});

test('reducing keeps the number of events a pixel', () => {
  const { t, x } = fitEvents(
    eventsOf(randomRows(20_000)),
    { width: 64, height: 48 },
    { width: 32, height: 24 },
  );
  expect(t.length / 20_000).toBeCloseTo(0.25, 1);
  expect(Math.max(...x)).toBe(31);
});
