/** What the complementary filter reads for one picture. */
import type { Task } from '../contract/task';
import type { FilterSteps } from '../events/complementary';
import { allocateEvents, type Events } from '../events/events';
import { includingEnd, middleOf, type TimeRange } from '../events/window';
import { sameSize } from '../imaging/frame';
import { eventsWithin } from './anchored-window';
import { FileError } from './errors';
import { exposureOf } from './exposures';
import type { Recording } from './recording';

/** The filter starts this many frames, or slices of events alone, before the picture. */
export const FILTER_REACH = 8;

export interface FilterInput {
  steps: FilterSteps;
  events: Events;
}

/** A frame that has only its own events starts the filter, which runs on to their end. */
async function loneSteps(recording: Recording, index: number, task: Task): Promise<FilterInput> {
  const frame = await recording.frames.read(index);
  const events = (await recording.events?.ofFrame(index, 'around', task)) ?? allocateEvents(0);
  const { from, to } = includingEnd({ from: events.t.at(0) ?? 0, to: events.t.at(-1) ?? 0 });
  const size = { width: frame.width, height: frame.height };
  return { events, steps: { size, times: [from, to], frames: [frame] } };
}

/** Up to the frame's instant. The reach stops short of a frame that cannot be read, or is of another size. */
export async function readFilterInput(recording: Recording, index: number, task: Task): Promise<FilterInput> {
  const { frames: track, isSequence } = recording;
  if (!isSequence || track.count === 1 || recording.events?.clock !== 'shared')
    return loneSteps(recording, index, task);
  const steps: Omit<FilterSteps, 'size'> = { times: [], frames: [] };
  // In order, which is how a video decodes fastest.
  for (let at = Math.max(index - FILTER_REACH, 0); at <= index; at++) {
    const frame = await track.read(at).catch((error: unknown) => {
      if (at === index || !(error instanceof FileError)) throw error;
      return undefined;
    });
    if (!frame || !sameSize(frame, steps.frames[0] ?? frame)) Object.assign(steps, { times: [], frames: [] });
    if (!frame) continue;
    steps.frames.push(frame);
    steps.times.push(
      Math.max(middleOf(await exposureOf(recording, at, task)), steps.times.at(-1) ?? -Infinity),
    );
  }
  const { times, frames } = steps;
  const events = await eventsWithin(recording, index, { from: times[0], to: times[times.length - 1] }, task);
  return { events, steps: { ...steps, size: { width: frames[0].width, height: frames[0].height } } };
}

/** For events alone: up to the end of a slice. */
export async function readSliceInput(
  recording: Recording,
  { from, to }: TimeRange,
  task: Task,
): Promise<FilterInput> {
  const times = Array.from(
    { length: FILTER_REACH + 1 },
    (_, step) => to - (FILTER_REACH - step) * (to - from),
  );
  const events = await eventsWithin(recording, 0, { from: times[0], to }, task);
  return { events, steps: { size: recording.events?.sensor ?? { width: 1, height: 1 }, times, frames: [] } };
}
