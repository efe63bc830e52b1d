import { expect, test } from 'vitest';
import { UNWATCHED } from '../contract/task';
import { movingScene, recordingOf } from '../testing/moving-scene';
import { scene } from '../testing/synthetic';
import { FILTER_REACH, readFilterInput, readSliceInput } from './filter-steps';

const parts = movingScene({ poses: 12, still: scene(32, 24) });

test("the filter reads a bounded reach, all of it before the frame's instant", async () => {
  const { steps, events } = await readFilterInput(recordingOf(parts), 10, UNWATCHED);
  expect(steps.times).toEqual(parts.times.slice(10 - FILTER_REACH, 11));
  expect(steps.frames).toEqual(parts.frames.slice(10 - FILTER_REACH, 11));
  expect(events.t).toEqual(parts.events.t.filter((t) => t >= steps.times[0] && t < parts.times[10]));
});

test('the reach stops short of a frame of another size', async () => {
  const recording = recordingOf({ ...parts, frames: parts.frames.with(7, scene(8, 8)) });
  expect((await readFilterInput(recording, 10, UNWATCHED)).steps.times).toEqual(parts.times.slice(8, 11));
});

test('a lone frame is followed by all its events', async () => {
  const recording = recordingOf({ ...parts, frames: parts.frames.slice(0, 1), times: [0] });
  const { steps } = await readFilterInput(recording, 0, UNWATCHED);
  expect(steps.times).toEqual([parts.events.t[0], parts.events.t.at(-1) + 1]);
});

test('events alone are read in slices up to the one shown', async () => {
  const { steps, events } = await readSliceInput(
    recordingOf(parts),
    { from: 90_000, to: 100_000 },
    UNWATCHED,
  );
  expect(steps.times).toEqual(parts.times.slice(10 - FILTER_REACH, 11));
  expect(events.t).toEqual(parts.events.t.filter((t) => t >= steps.times[0] && t < 100_000));
});
