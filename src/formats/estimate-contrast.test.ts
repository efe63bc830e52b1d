import { expect, test } from 'vitest';
import { UNWATCHED } from '../contract/task';
import { DEFAULT_CONTRAST, thresholdsOf } from '../events/contrast';
import { mergeEvents } from '../events/events';
import { expose } from '../imaging/exposure';
import { movingScene, recordingOf } from '../testing/moving-scene';
import { eventsOf, randomRows } from '../testing/synthetic';
import { FileError } from './errors';
import { estimateContrast } from './estimate-contrast';

const estimated = (parts) => estimateContrast(recordingOf(parts), UNWATCHED);
const expectNear = (value, truth, factor) =>
  expect(Math.abs(Math.log(value / truth))).toBeLessThan(Math.log(factor));

test.each([0.12, 0.25, 0.5])('consecutive frames show a threshold of %f', async (on) => {
  const { threshold, method } = await estimated(movingScene({ on }));
  expect(method).toBe('frames');
  expectNear(threshold, on, 1.3);
});

test('dark, noisy frames and hot pixels change the estimate little', async () => {
  const parts = movingScene({ on: 0.15, noiseHz: 20 });
  const frames = parts.frames.map((frame, index) => expose(frame, { stops: -6, noise: 1 }, index));
  const hot = eventsOf(Array.from({ length: 30_000 }, (_, i) => [2 * i, 10 + 7 * (i % 9), 30, 1]));
  const { threshold, imbalance, method } = await estimated({
    ...parts,
    frames,
    events: mergeEvents([parts.events, hot]),
  });
  expect([method, imbalance]).toEqual(['frames', 0]);
  expectNear(threshold, 0.15, 1.3);
});

test('a sensor that fires ON more readily gets the smaller ON threshold', async () => {
  const { on, off } = thresholdsOf(await estimated(movingScene({ on: 0.1, off: 0.4 })));
  expectNear(on, 0.1, 1.6);
  expectNear(off, 0.4, 1.6);
});

test("a lone frame's blur shows whether the threshold is small or large", async () => {
  const [small, large] = await Promise.all(
    [0.12, 0.5].map((on) => {
      const { blurred, events, exposure } = movingScene({ on });
      return estimated({ frames: [blurred], times: [0], events, exposures: [exposure] });
    }),
  );
  expect([small.method, large.method]).toEqual(['blur', 'blur']);
  expectNear(small.threshold, 0.12, 1.6);
  expectNear(large.threshold, 0.5, 1.6);
});

test('events that have nothing to do with the frames leave the default', async () => {
  const events = eventsOf(randomRows(40_000, { width: 96, height: 72, start: 0, gap: 4 }));
  expect(await estimated({ ...movingScene(), events })).toEqual(DEFAULT_CONTRAST);
});

test('a damaged frame costs only its own samples', async () => {
  const parts = movingScene();
  const recording = recordingOf(parts);
  recording.frames.read = async (index) =>
    index === 2 ? Promise.reject(new FileError('2.png', 'it is empty')) : parts.frames[index];
  expect((await estimateContrast(recording, UNWATCHED)).method).toBe('frames');
});
