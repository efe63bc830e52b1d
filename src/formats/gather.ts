import type { Task } from '../contract/task';
import { type Events, eventsBetween, mergeEvents } from '../events/events';
import type { TimeRange } from '../events/window';
import { LIMITS } from './limits';
import { RepeatFilter } from './streams/repeats';

export function assertWindowFits(count: number): void {
  if (count > LIMITS.eventsPerWindow) {
    const limit = LIMITS.eventsPerWindow / 1e6;
    throw new Error(
      `That span holds over ${limit} million events, the limit for one window. Use a shorter one.`,
    );
  }
}

/** Reads the parts in turn, and joins what each has within the range. What two of their `files` hold counts once. */
export async function gatherEvents(
  parts: (() => Promise<Events | undefined>)[],
  range: TimeRange,
  task: Task,
  files: (string | undefined)[] = [],
): Promise<Events> {
  const repeats = new RepeatFilter();
  const found: Events[] = [];
  let count = 0;
  for (const [index, read] of parts.entries()) {
    await task.step('Reading events', index / parts.length);
    const events = await read();
    if (!events) continue;
    const inRange = repeats.fresh(eventsBetween(events, range.from, range.to), files[index]);
    count += inRange.t.length;
    assertWindowFits(count);
    found.push(inRange);
  }
  return mergeEvents(found);
}
