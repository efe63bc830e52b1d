import { describe, expect, test } from 'vitest';
import { meanOf, planesOf, rgbOf, wholeOf } from '../imaging/frame';
import { quantise, solveTone } from '../imaging/mean-matching';
import { pixelScores } from '../metrics/scores';
import { movingScene } from '../testing/moving-scene';
import { eventsOf, largestDifference, paint } from '../testing/synthetic';
import { complementary } from './complementary';
import { edi } from './edi';
import { allocateEvents, mergeEvents } from './events';
import { rangeAbout } from './window';

const THRESHOLDS = { on: 0.1, off: 0.1 };
const NONE = allocateEvents(0);
const { frames, times, events, blurred, exposure } = movingScene(THRESHOLDS);
const size = { width: blurred.width, height: blurred.height };
const planes = (frame) => planesOf(frame, wholeOf(frame));
const shown = (values, brightness) => quantise(values, size, solveTone(values, 'curve', brightness));
const psnr = (values, truth) => pixelScores(shown(values, meanOf(truth)), truth).psnr;
/** Each pixel of a 6 × 6 patch fires `count` times. */
const patch = (left, time, polarity, count = 3) =>
  eventsOf(
    Array.from({ length: 36 * count }, (_, i) => [
      time,
      left + (i % 6),
      20 + (Math.floor(i / 6) % 6),
      polarity,
    ]),
  );
const inPatch = (left) => 23 * size.width + left + 3;

describe('edi', () => {
  test('brings a blurred frame nearer to the sharp one at its instant', () => {
    const gain =
      psnr(edi(blurred, events, exposure, THRESHOLDS), frames[3]) - psnr(planes(blurred), frames[3]);
    expect(gain).toBeGreaterThan(2);
  });

  test('changes nothing without events, without an exposure, or for a hot pixel', () => {
    const hot = eventsOf(Array.from({ length: 5000 }, (_, i) => [10 * i, 9, 9, 1]));
    for (const [fired, open] of [
      [NONE, exposure],
      [events, rangeAbout(30_000)],
      [hot, exposure],
    ])
      expect(largestDifference(edi(blurred, fired, open, THRESHOLDS), planes(blurred))).toBe(0);
  });
});

describe('complementary', () => {
  test('shows a still scene without events as it is', () => {
    const still = complementary({ size, times, frames: times.map(() => frames[0]) }, NONE, THRESHOLDS);
    expect(largestDifference(rgbOf(shown(still, meanOf(frames[0]))), rgbOf(frames[0]))).toBeLessThanOrEqual(
      1,
    );
  });

  test('lags behind a moving scene, unless events keep it up', () => {
    const scored = (fired) => psnr(complementary({ size, times, frames }, fired, THRESHOLDS), frames.at(-1));
    expect(scored(events) - scored(NONE)).toBeGreaterThan(3);
  });

  test("shows both polarities on a frame's black and on its white", () => {
    const night = paint(size.width, size.height, (x) => Array(3).fill(x < 76 ? 0 : 255));
    const fired = mergeEvents([patch(10, 5, 1), patch(30, 5, 0), patch(78, 5, 1), patch(88, 5, 0)]);
    const values = complementary({ size, times: [0, 10], frames: [night] }, fired, { on: 0.3, off: 0.3 });
    const { rgba } = shown(values, 0.4);
    const [black, white] = [rgba[0], rgba[4 * 90]];
    const levels = [10, 30, 78, 88].map((left) => rgba[4 * inPatch(left)]);
    const contrasts = [levels[0] - black, black - levels[1], levels[2] - white, white - levels[3]];
    expect(Math.min(...contrasts)).toBeGreaterThan(20);
  });

  test('lets events alone fade', () => {
    const fired = mergeEvents([patch(10, 0, 1), patch(30, 150_000, 1)]);
    const values = complementary({ size, times: [0, 100_000, 200_000], frames: [] }, fired, THRESHOLDS);
    const [old, recent] = [10, 30].map((left) => 1.6 * Math.log(values[inPatch(left)] / values[0]));
    expect(recent).toBeCloseTo(0.3, 5);
    expect(old).toBeCloseTo(0.3 * Math.exp(-0.2 * Math.PI), 5);
  });
});
