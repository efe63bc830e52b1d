/** A recording whose events pass through the filters as they are read. */

import { CLEANING_MARGIN_US, type Cleaning } from '../contract/cleanings';
import type { Task } from '../contract/task';
import { without } from '../events/cleaning';
import { type Events, eventsBetween, mergeEvents } from '../events/events';
import type { TimeRange } from '../events/window';
import type { EventTrack, Recording } from './recording';
import { extentOf } from './streams/extent';

/** The events of the range before any filter, and after each in turn. */
export async function cleaningSteps(
  track: EventTrack,
  range: TimeRange,
  names: readonly Cleaning[],
  task: Task,
): Promise<Events[]> {
  const wider = await track.between(
    { from: range.from - CLEANING_MARGIN_US, to: range.to + CLEANING_MARGIN_US },
    task,
  );
  return stepsOf(wider, names).map((events) => eventsBetween(events, range.from, range.to));
}

export function stepsOf(events: Events, names: readonly Cleaning[]): Events[] {
  const size = extentOf(events);
  const steps = [events];
  for (const name of names)
    steps.push(events.t.length > 0 ? without(name, steps[steps.length - 1], size) : events);
  return steps;
}

function cleanedTrack(track: EventTrack, names: Cleaning[]): EventTrack {
  // A copy, so that a cached cut does not keep the margins alive.
  const last = (steps: Events[]): Events => mergeEvents(steps.slice(-1));
  const between: EventTrack['between'] = async (range, task) =>
    last(await cleaningSteps(track, range, names, task));
  return {
    ...track,
    between,
    async ofFrame(frame, window, task) {
      const own = await track.ofFrame(frame, window, task);
      if (track.clock === 'own' || own.t.length === 0) return last(stepsOf(own, names));
      return between({ from: own.t[0], to: own.t[own.t.length - 1] + 1 }, task);
    },
  };
}

/** One for each choice of filters, since what is worked out from a recording is kept by its identity. */
const known = new WeakMap<Recording, Map<string, Recording>>();

export function cleaned(recording: Recording, names: Cleaning[]): Recording {
  if (!recording.events || names.length === 0) return recording;
  const own = known.get(recording) ?? new Map<string, Recording>();
  const result = own.get(names.join()) ?? { ...recording, events: cleanedTrack(recording.events, names) };
  known.set(recording, own.set(names.join(), result));
  return result;
}
