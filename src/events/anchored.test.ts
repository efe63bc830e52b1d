import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EPOCH_US, eventsOf, largestDifference } from '../testing/synthetic';
import { anchoredChannels, anchoredGrid, anchorOf } from './anchored';
import { ALL_TIME, rangeAbout } from './window';

const SPEC = { bins: 6, exposure: { bins: 2, thresholds: [0.15, 3] }, counts: true };
const REGION = { left: 1, top: 0, width: 2, height: 2 };

/** One pixel's channels, word for word from the definition. */
function plainChannels(rows, { exposure, window }) {
  const instant = (exposure.from + exposure.to) / 2;
  const held = rows.filter(([t]) => t >= window.from && t <= window.to);
  const sumAt = (k, half, reach) => {
    const time = instant + (k * reach) / half;
    const isIn = ([t]) =>
      k > 0 ? t >= instant && (t < time || (k === half && t === time)) : t >= time && t < instant;
    return reach === 0 ? 0 : Math.sign(k) * held.filter(isIn).reduce((sum, row) => sum + 2 * row[3] - 1, 0);
  };
  const reach = Math.max(instant - window.from, window.to - instant);
  const half = (exposure.to - exposure.from) / 2;
  const steps = [-4, -3, -2, -1, 0, 1, 2, 3].map((k) => (sumAt(k, 4, half) + sumAt(k + 1, 4, half)) / 2);
  const meanExp = (c) => steps.reduce((sum, s) => sum + Math.exp(Math.min(Math.max(c * s, -8), 8)), 0) / 8;
  return [
    ...[-3, -2, -1, 1, 2, 3].map((k) => sumAt(k, 3, reach)),
    ...[-1, 1].map((k) => sumAt(k, 1, half)),
    ...SPEC.exposure.thresholds.map((c) => Math.log(meanExp(c))),
    held.filter(([t]) => t < instant).length,
    held.filter(([t]) => t >= instant).length,
  ];
}

test('the anchored grid equals its plain statement, on any clock and in used memory', () => {
  const time = fc.nat(48);
  const rows = fc.array(fc.tuple(time, fc.nat(3), fc.nat(2), fc.nat(1)), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(
      rows,
      time,
      fc.nat(30),
      fc.nat(20),
      fc.integer({ min: 21, max: 50 }),
      (unsorted, start, length, from, to) => {
        const sorted = unsorted.toSorted((a, b) => a[0] - b[0]);
        const anchorAt = (zero) =>
          anchorOf(
            { from: zero + start, to: zero + start + length },
            { from: zero + from, to: zero + to },
            { t: [] },
          );
        const pixels = [0, 1, 2, 3].map((i) =>
          plainChannels(
            sorted.filter(([, x, y]) => x === 1 + (i & 1) && y === i >> 1),
            anchorAt(0),
          ),
        );
        const expected = pixels[0].flatMap((_, channel) => pixels.map((channels) => channels[channel]));
        const events = eventsOf(sorted.map(([t, ...rest]) => [EPOCH_US + t, ...rest]));
        const used = new Float32Array(4 * anchoredChannels(SPEC)).fill(7);
        const grid = anchoredGrid(events, anchorAt(EPOCH_US), SPEC, REGION, used);
        expect(largestDifference(grid, expected)).toBeLessThan(1e-5);
      },
    ),
    { numRuns: 300 },
  );
});

test("an open window ends at the events' own ends, and the scale multiplies every cell", () => {
  const events = eventsOf([
    [100, 1, 0, 1],
    [400, 1, 0, 1],
  ]);
  const anchor = anchorOf(rangeAbout(200), ALL_TIME, events);
  expect(anchor.window).toEqual({ from: 100, to: 400 });
  const grid = anchoredGrid(events, anchor, { bins: 4, scale: 2 }, { ...REGION, width: 1, height: 1 });
  expect([...grid]).toEqual([-2, -2, 0, 2]);
});
