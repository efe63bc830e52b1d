import type { Events } from '../events/events';
import { type FrameDifference, surveyDifference, synthesise } from '../events/synthesis';
import type { TimeRange } from '../events/window';
import { gatherEvents } from '../formats/gather';
import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import type { Task } from '../tasks/task';
import { fitFrame } from './fitting';

/** The differences between the frames from `first` to `last`, as far as those exist. */
export async function differencesBetween(
  { frames, times }: Recording,
  [first, last]: [number, number],
  size?: Size,
): Promise<FrameDifference[]> {
  const differences: FrameDifference[] = [];
  for (let index = Math.max(first, 0); index < Math.min(last, frames.count - 1); index++) {
    const before = await frames.read(index);
    const after = await frames.read(index + 1);
    if (!sameSize(before, after)) continue;
    const range = { from: times[index], to: times[index + 1] };
    const fitted = size ?? before;
    differences.push(surveyDifference(fitFrame(before, fitted), fitFrame(after, fitted), range));
  }
  return differences;
}

export function synthesisedBetween(recording: Recording, range: TimeRange, task: Task): Promise<Events> {
  const { times } = recording;
  const parts = [...times.keys()]
    .filter((index) => times[index] < range.to && times[index + 1] > range.from)
    .map((index) => async () => {
      const [difference] = await differencesBetween(recording, [index, index + 1]);
      return difference && synthesise(difference);
    });
  return gatherEvents(parts, range, task);
}
