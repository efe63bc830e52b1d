import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLEANINGS } from '../contract/cleanings';
import { UNWATCHED } from '../contract/task';
import { cleaned, stepsOf } from '../formats/cleaned';
import { hash } from '../imaging/random';
import { drop } from '../testing/drops';
import { movingScene } from '../testing/moving-scene';
import { DATA, hasData, WITHOUT_DATA } from '../testing/shared-data';
import { eventsOf, paint, rowsOf } from '../testing/synthetic';

const SPAN_US = 60_000;
/** Noise amid an edge's own events cannot be told from them, so these shapes have a plain background. */
const SHAPES = paint(96, 72, (x, y) =>
  Array(3).fill(Math.hypot(x - 25, y - 30) < 13 ? 200 : Math.abs(x - 62) + Math.abs(y - 45) < 12 ? 20 : 70),
);
const scene = rowsOf(movingScene({ noiseHz: 0, still: SHAPES }).events);
const repeated = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Half a microsecond tells a planted event from the scene's. */
const at = (us) => Math.floor(us) + 0.5;
const PLANTED = {
  removeNoise: repeated(1500, (i) => [
    at(hash(i) % SPAN_US),
    hash(i + 1e4) % 96,
    hash(i + 2e4) % 72,
    hash(i + 3e4) % 2,
  ]),
  removeHotPixels: repeated(1200, (i) => [at(50 * i), 5 + 7 * (i % 12), 4 + 5 * (i % 12), 1]),
  removeFlicker: repeated(16 * 48, (i) => {
    const [pixel, step] = [i % 16, i >> 4];
    return [at(1250 * step + pixel), 88 + (pixel % 4), 4 + (pixel >> 2), Number(step % 8 < 4)];
  }),
};

/** The shares of the planted events and of the scene's that pass the filters. */
function passing(planted, names) {
  const own = scene.map(([t, ...rest]) => [Math.floor(t), ...rest]);
  const left = stepsOf(eventsOf([...own, ...planted].sort((a, b) => a[0] - b[0])), names).at(-1).t;
  const noise = left.filter((t) => t % 1 !== 0).length;
  return { noise: noise / planted.length, scene: (left.length - noise) / own.length };
}

it.each(CLEANINGS)('%s removes 90% of what is planted for it, and keeps 90% of the scene', (name) => {
  const passed = passing(PLANTED[name], [name]);
  expect(passed.noise).toBeLessThanOrEqual(0.1);
  expect(passed.scene).toBeGreaterThanOrEqual(0.9);
});

it('the three together do the same', () => {
  const passed = passing(Object.values(PLANTED).flat(), CLEANINGS);
  expect(passed.noise).toBeLessThanOrEqual(0.1);
  expect(passed.scene).toBeGreaterThanOrEqual(0.9);
});

it.skipIf(!hasData)(`the flicker filter clears the two lamps of davis346_lab (${WITHOUT_DATA})`, async () => {
  const { recording } = await drop({
    'lab.aedat4': readFileSync(join(DATA, 'events/aedat4/davis346_lab.aedat4')),
  });
  const eventsIn = async ({ events }) => rowsOf(await events.ofFrame(1, 'around', UNWATCHED));
  const [before, after] = [await eventsIn(recording), await eventsIn(cleaned(recording, ['removeFlicker']))];
  for (const [lampX, lampY] of [
    [60, 8],
    [213, 17],
  ]) {
    const near = (rows) => rows.filter(([, x, y]) => Math.hypot(x - lampX, y - lampY) < 8).length;
    expect(near(before)).toBeGreaterThan(300);
    expect(near(after)).toBeLessThan(0.02 * near(before));
  }
  const below = (rows) => rows.filter(([, , y]) => y > 60).length;
  expect(below(after)).toBeGreaterThan(0.95 * below(before));
});
