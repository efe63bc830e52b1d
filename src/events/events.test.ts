import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  EPOCH_US,
  eventsOf,
  largestDifference,
  paint,
  randomRows,
  rowsOf,
  scene,
} from '../testing/synthetic';
import { simulate } from './simulation';
import { surveyDifference, synthesise } from './synthesis';
import { VOXEL_RULES, voxelise } from './voxels';
import { windowRange } from './window';

const flat = (level, width = 4, height = 4) => paint(width, height, () => [level, level, level]);
const RANGE = { from: 1000, to: 41_000 };

describe('voxels', () => {
  const region = { left: 1, top: 2, width: 5, height: 3 };

  /** The rules as they are stated, a cell at a time. */
  function plainGrid(rows, { rule, bins, scale }) {
    const [first, last] = [rows[0][0], rows.at(-1)[0]];
    const step = (last - first) / bins;
    const weight = (t, bin) =>
      rule === 'bilinear'
        ? Math.max(0, 1 - Math.abs(bin - ((bins - 1) * (t - first)) / (last - first)))
        : Number(first + bin * step <= t && t < first + (bin + 1) * step);
    return Array.from({ length: bins * 15 }, (_, cell) => {
      const here = rows.filter(([, x, y]) => x === 1 + (cell % 5) && y === 2 + (Math.floor(cell / 5) % 3));
      const sum = here.reduce(
        (total, [t, , , p]) => total + (2 * p - 1) * weight(t, Math.floor(cell / 15)),
        0,
      );
      return scale * (rule === 'sign' ? Math.sign(sum) : sum);
    });
  }

  test.each(VOXEL_RULES)('the %s rule equals its plain statement', (rule) => {
    const cases = fc.record({
      seed: fc.nat(),
      start: fc.constantFrom(0, EPOCH_US),
      bins: fc.integer({ min: 1, max: 64 }),
    });
    fc.assert(
      fc.property(cases, ({ bins, ...options }) => {
        const rows = randomRows(200, { width: 7, height: 6, ...options });
        const spec = { rule, bins, scale: 0.2 };
        expect(largestDifference(voxelise(eventsOf(rows), spec, region), plainGrid(rows, spec))).toBeLessThan(
          1e-5,
        );
      }),
    );
  });

  test.each(VOXEL_RULES)('under %s, no events, one event or one instant give zeros', (rule) => {
    for (const rows of [
      [],
      [[5, 2, 2, 1]],
      [
        [5, 2, 2, 1],
        [5, 3, 3, 0],
      ],
    ]) {
      expect(voxelise(eventsOf(rows), { rule, bins: 4, scale: 1 }, region)).toEqual(new Float32Array(60));
    }
  });
});

test.each([
  [1, 'around', 10, 40],
  [1, 'before', 10, 20],
  [1, 'after', 20, 40],
  [0, 'around', 0, 20],
  [2, 'around', 20, 60],
])('the window of frame %i, %s, is [%i, %i)', (frame, kind, from, to) => {
  expect(windowRange([10, 20, 40], frame, kind)).toEqual({ from, to });
});

describe('synthesis', () => {
  test.each([
    [
      'dark',
      10,
      15,
      [
        [11_000, 0, 0, 1],
        [31_000, 0, 0, 1],
      ],
    ],
    ['normal', 100, 95, [[21_000, 0, 0, 0]]],
    ['normal, under the threshold', 100, 104, []],
  ])('%s frames', (_, before, after, rows) => {
    expect(rowsOf(synthesise(surveyDifference(flat(before, 1, 1), flat(after, 1, 1), RANGE)))).toEqual(rows);
  });

  test('the survey foretells the count and the first and last time of the sorted events', () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(0.1, 1), (seed, gain) => {
        const difference = surveyDifference(
          scene(30, 20, { seed, gain }),
          scene(30, 20, { seed, gain, shift: 2 }),
          RANGE,
        );
        fc.pre(difference.count > 0);
        const { t } = synthesise(difference);
        expect([t.length, t[0], t.at(-1)]).toEqual([difference.count, difference.first, difference.last]);
        expect(t).toEqual(t.toSorted());
      }),
    );
  });
});

describe('the simulator', () => {
  const ideal = {
    pos_thres: 0.2,
    neg_thres: 0.4,
    sigma_thres: 0,
    shot_noise_rate_hz: 0,
    leak_rate_hz: 0,
    dvs_emulator_seed: 1,
    bayer: false,
  };
  const rest = { x: 0, y: 0 };
  const run = (before, after, sensor = {}, more = {}) =>
    simulate(
      { index: 0, range: RANGE, before, after, offsetBefore: rest, offsetAfter: rest, ...more },
      { ...ideal, ...sensor },
    );
  const logOf = (level) => Math.log((level / 255) ** 1.6 + 0.002);

  test('fires once for each threshold that the log intensity crosses', () => {
    fc.assert(
      fc.property(fc.nat(255), fc.nat(255), (from, to) => {
        const { t, p } = run(flat(from, 1, 1), flat(to, 1, 1)).events;
        const crossings = Math.abs(logOf(to) - logOf(from)) / (to > from ? 0.2 : 0.4);
        expect(t.length).toBeGreaterThanOrEqual(Math.floor(crossings - 0.02));
        expect(t.length).toBeLessThanOrEqual(Math.floor(crossings + 0.02));
        expect(p.every((polarity) => polarity === Number(to > from))).toBe(true);
        expect(t.every((time) => time >= RANGE.from && time < RANGE.to)).toBe(true);
      }),
    );
  });

  test('remembers a change too small to fire', () => {
    const first = run(flat(100), flat(108));
    expect(first.events.t).toHaveLength(0);
    expect(run(flat(108), flat(116), {}, { memory: first.memory }).events.t).toHaveLength(16);
  });

  test('behind a Bayer filter, only red pixels see red', () => {
    const { events } = run(
      flat(50),
      paint(4, 4, () => [60, 50, 50]),
      { bayer: true },
    );
    expect(rowsOf(events).map(([, x, y]) => [x, y])).toEqual([
      [0, 0],
      [2, 0],
      [0, 2],
      [2, 2],
    ]);
  });

  test('a moving camera fires where an edge passes', () => {
    const edge = paint(12, 1, (x) => Array(3).fill(x < 6 ? 40 : 200));
    const { x, p } = run(edge, edge, {}, { offsetAfter: { x: 2, y: 0 } }).events;
    expect([new Set(x), new Set(p)]).toEqual([new Set([4, 5]), new Set([1])]);
  });

  test('noise comes at its rate, and follows the seed', () => {
    const noise = (seed) =>
      run(flat(90, 100, 100), flat(90, 100, 100), { shot_noise_rate_hz: 5, dvs_emulator_seed: seed }).events;
    expect(noise(1).t.length / (100 * 100 * 0.04)).toBeCloseTo(5, 0);
    expect(noise(1)).toEqual(noise(1));
    expect(noise(1).x).not.toEqual(noise(2).x);
  });

  test('thresholds vary between pixels by sigma_thres', () => {
    // The change is one standard deviation short of the mean threshold.
    const change = logOf(115) - logOf(100);
    const { t } = run(flat(100, 100, 100), flat(115, 100, 100), {
      pos_thres: change + 0.03,
      sigma_thres: 0.03,
    }).events;
    expect(t.length / 10_000).toBeCloseTo(0.16, 1);
  });
});
