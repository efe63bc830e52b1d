import { messageOf, type Task } from '../contract/task';
import type { Events } from '../events/events';
import { type FrameDifference, surveyDifference, synthesise } from '../events/synthesis';
import type { TimeRange } from '../events/window';
import { gatherEvents } from '../formats/gather';
import type { FrameTrack, Recording } from '../formats/recording';
import { type Frame, type Size, sameSize } from '../imaging/frame';
import { fitFrame } from './working-size';

/** A damaged neighbour costs a frame some of its synthesised events, and not the frame itself. */
export async function readNeighbour(
  frames: FrameTrack,
  index: number,
): Promise<{ frame?: Frame; problem?: string }> {
  if (index < 0 || index >= frames.count) return {};
  return frames.read(index).then(
    (frame) => ({ frame }),
    (error: unknown) => ({ problem: messageOf(error) }),
  );
}

/** The differences between the frames from `first` to `last`, as far as those can be read. */
export async function differencesBetween(
  { frames, times }: Recording,
  [first, last]: [number, number],
  threshold: number,
  size?: Size,
): Promise<FrameDifference[]> {
  const differences: FrameDifference[] = [];
  for (let index = first; index < last; index++) {
    const { frame: before } = await readNeighbour(frames, index);
    const { frame: after } = await readNeighbour(frames, index + 1);
    if (!before || !after || !sameSize(before, after)) continue;
    const range = { from: times[index], to: times[index + 1] };
    const fitted = size ?? before;
    differences.push(surveyDifference(fitFrame(before, fitted), fitFrame(after, fitted), range, threshold));
  }
  return differences;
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
      for (const each of [index, index + 1]) await frames.read(each);
      const [difference] = await differencesBetween(recording, [index, index + 1], threshold);
      return difference && synthesise(difference);
    });
  return gatherEvents(parts, range, task);
}
