import type { EventOrigin } from '../contract/messages';
import type { Task } from '../contract/task';
import type { TimeRange } from '../events/window';
import { NOMINAL_INTERVAL_US, noSuchFrame, type Recording } from '../formats/recording';

/** Events alone are played in slices of this length. */
const SLICE_US = NOMINAL_INTERVAL_US;

export function hasNeighbours({ isSequence, framesStandAlone, frames }: Recording): boolean {
  return isSequence && !framesStandAlone && frames.count > 1;
}

export function eventOrigin(recording: Recording): EventOrigin {
  return recording.events?.origin ?? (hasNeighbours(recording) ? 'synthesised' : 'none');
}

/** The span of the frames and of the events indexed so far. Stills have none. */
export function durationOf({ isSequence, times, events, index }: Recording): number | undefined {
  const census = index?.census;
  if (events && census?.count) return census.last - census.first;
  return isSequence && times.length > 0 ? times[times.length - 1] - times[0] : undefined;
}

export function positionCount(recording: Recording): number {
  return recording.frames.count || Math.floor((durationOf(recording) ?? 0) / SLICE_US) + 1;
}

export function sliceRange({ index }: Recording, position: number): TimeRange {
  const from = (index?.census.count ? index.census.first : 0) + position * SLICE_US;
  return { from, to: from + SLICE_US };
}

/** Whether indexing adds positions. */
export function isGrowing({ frames, index }: Recording): boolean {
  return frames.count === 0 || Boolean(index?.findsFrames);
}

/** Waits until the number of frames is final. */
export async function waitForAllFrames({ index }: Recording, task: Task): Promise<void> {
  if (index?.findsFrames) await index.until(() => false, task);
}

/** Waits until indexing has passed the position and the `reach` after it, if they exist. */
export async function waitForPosition(
  recording: Recording,
  position: number,
  reach: number,
  task: Task,
): Promise<void> {
  if (isGrowing(recording))
    await recording.index?.until(() => positionCount(recording) > position + reach, task);
  const count = positionCount(recording);
  if (position >= count) throw noSuchFrame(position, count);
}
