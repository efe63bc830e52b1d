import type { Task } from '../contract/task';
import type { Events } from '../events/events';
import { type FrameDifference, surveyDifference, synthesise } from '../events/synthesis';
import type { TimeRange } from '../events/window';
import { gatherEvents } from '../formats/gather';
import type { Recording } from '../formats/recording';
import { type Frame, type Size, sameSize } from '../imaging/frame';
import type { Neighbours } from './neighbours';
import { fitFrame } from './working-size';

/** The differences within a run of frames, as far as those are there and alike in size. */
export function differencesOf(
  { times }: Recording,
  { first, found: frames }: Neighbours<Frame>,
  threshold: number,
  size?: Size,
): FrameDifference[] {
  return frames.flatMap((before, index) => {
    const after = frames.at(index + 1);
    if (!before || !after || !sameSize(before, after)) return [];
    const range = { from: times[first + index], to: times[first + index + 1] };
    return surveyDifference(
      fitFrame(before, size ?? before),
      fitFrame(after, size ?? before),
      range,
      threshold,
    );
  });
}

export function synthesisedBetween(
  recording: Recording,
  range: TimeRange,
  threshold: number,
  task: Task,
): Promise<Events> {
  const { times, frames } = recording;
  const parts = [...times.keys()]
    .filter((index) => times[index] < range.to && times[index + 1] > range.from)
    .map((index) => async () => {
      // A whole span with a hole in it would pass for complete, so here a damaged frame is an error.
      const found = [await frames.read(index), await frames.read(index + 1)];
      const [difference] = differencesOf(recording, { first: index, found }, threshold);
      return difference && synthesise(difference);
    });
  return gatherEvents(parts, range, task);
}
