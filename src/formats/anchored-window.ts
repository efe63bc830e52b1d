import type { Task } from '../contract/task';
import { type Anchor, anchorOf } from '../events/anchored';
import { allocateEvents, type Events, eventsBetween, mergeEvents } from '../events/events';
import {
  ALL_TIME,
  adjustRange,
  includingEnd,
  type TimeRange,
  type WindowKind,
  windowRange,
  withLength,
} from '../events/window';
import { exposureOf } from './exposures';
import type { Recording } from './recording';

export interface AnchoredOptions {
  /** When false, the exposure has no length. */
  sharpen?: boolean;
  windowLength?: number;
  windowOffsetMs?: number;
}

/** A frame's events within a range. On a clock of their own, no other frame's can lie there. */
export async function eventsWithin(
  { events }: Pick<Recording, 'events'>,
  frame: number,
  range: TimeRange,
  task: Task,
): Promise<Events> {
  if (!events) return allocateEvents(0);
  if (events.clock === 'shared') return events.between(range, task);
  // A copy, so that a cached cut does not keep all the events alive.
  return mergeEvents([eventsBetween(await events.ofFrame(frame, 'around', task), range.from, range.to)]);
}

/** A frame's window, as the user has moved it, widened to hold its exposure. */
export async function anchorAt(
  recording: Recording,
  frame: number,
  kind: WindowKind | 'exposure',
  { sharpen = true, windowLength = 1, windowOffsetMs = 0 }: AnchoredOptions,
  task: Task,
): Promise<Anchor> {
  const { events: track, times, isSequence } = recording;
  const whole = await exposureOf(recording, frame, task);
  const exposure = sharpen ? whole : withLength(whole, 0);
  const usualWindow = async (): Promise<TimeRange> => {
    if (kind === 'exposure' || !track) return exposure;
    if (track.clock === 'shared' && isSequence && times.length > 1) return windowRange(times, frame, kind);
    return anchorOf(exposure, ALL_TIME, await track.ofFrame(frame, kind, task)).window;
  };
  const window = adjustRange(await usualWindow(), { windowLength, windowOffsetMs });
  return anchorOf(exposure, window, allocateEvents(0));
}

/** What the rule `anchored` reads. */
export async function readAnchored(
  recording: Recording,
  frame: number,
  kind: WindowKind | 'exposure',
  options: AnchoredOptions,
  task: Task,
): Promise<{ events: Events; anchor: Anchor }> {
  const anchor = await anchorAt(recording, frame, kind, options, task);
  return { anchor, events: await eventsWithin(recording, frame, includingEnd(anchor.window), task) };
}
