import type { TimeRange } from '../events/window';
import { NOMINAL_INTERVAL_US, type Recording } from '../formats/recording';
import type { Task } from '../tasks/task';
import type { EventOrigin } from './protocol';

/** Events alone are played in slices of this length. */
const SLICE_US = NOMINAL_INTERVAL_US;

export function eventOrigin({ events, isSequence, frames }: Recording): EventOrigin {
  return events?.origin ?? (isSequence && frames.count > 1 ? 'synthesised' : 'none');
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

/** Waits until indexing has passed the position and its next neighbour, if they exist. */
export async function reachPosition(recording: Recording, position: number, task: Task): Promise<void> {
  const isFixed = recording.frames.count > 0 && !recording.index?.findsFrames;
  if (!isFixed) await recording.index?.until(() => positionCount(recording) > position + 1, task);
  const count = positionCount(recording);
  if (position >= count) {
    throw new Error(`There is no frame ${position}: this recording's run from 0 to ${count - 1}.`);
  }
}
