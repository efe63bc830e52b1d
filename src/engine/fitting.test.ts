import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paddedWhole } from '../imaging/tiles';
import { eventsOf, randomRows } from '../testing/synthetic';
import { fitEvents, workingSize } from './fitting';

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

test('reducing keeps the number of events a pixel', () => {
  const { t, x } = fitEvents(
    eventsOf(randomRows(20_000)),
    { width: 64, height: 48 },
    { width: 32, height: 24 },
  );
  expect(t.length / 20_000).toBeCloseTo(0.25, 1);
  expect(Math.max(...x)).toBe(31);
});
