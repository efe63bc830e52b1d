/** Columns in time order. `t` is in whole microseconds, `p` is 1 for brighter, origin top-left. */
export interface Events {
  t: Float64Array<ArrayBuffer>;
  x: Uint16Array<ArrayBuffer>;
  y: Uint16Array<ArrayBuffer>;
  p: Uint8Array<ArrayBuffer>;
}

export const BYTES_PER_EVENT = 13;

export function allocateEvents(count: number): Events {
  return {
    t: new Float64Array(count),
    x: new Uint16Array(count),
    y: new Uint16Array(count),
    p: new Uint8Array(count),
  };
}

export function buffersOf({ t, x, y, p }: Events): ArrayBuffer[] {
  return [t.buffer, x.buffer, y.buffer, p.buffer];
}

/** A view that shares the columns' memory. */
export function sliceEvents({ t, x, y, p }: Events, start: number, end: number): Events {
  return {
    t: t.subarray(start, end),
    x: x.subarray(start, end),
    y: y.subarray(start, end),
    p: p.subarray(start, end),
  };
}

/** The index of the first time that is not before `time`. */
export function lowerBound(times: ArrayLike<number>, time: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A view of the events in [from, to). */
export function eventsBetween(events: Events, from: number, to: number): Events {
  return sliceEvents(events, lowerBound(events.t, from), lowerBound(events.t, to));
}

/** Stable, and free for events that are in order already. */
export function sortEvents(events: Events): Events {
  const { t, x, y, p } = events;
  let next = 1;
  while (next < t.length && t[next - 1] <= t[next]) next++;
  if (next >= t.length) return events;
  const order = Array.from(t.keys()).sort((a, b) => t[a] - t[b]);
  const sorted = allocateEvents(t.length);
  order.forEach((from, to) => {
    sorted.t[to] = t[from];
    sorted.x[to] = x[from];
    sorted.y[to] = y[from];
    sorted.p[to] = p[from];
  });
  return sorted;
}

/** All the parts' events in time order, in new memory. */
export function mergeEvents(parts: Events[]): Events {
  const merged = allocateEvents(parts.reduce((count, part) => count + part.t.length, 0));
  let offset = 0;
  for (const part of parts) {
    merged.t.set(part.t, offset);
    merged.x.set(part.x, offset);
    merged.y.set(part.y, offset);
    merged.p.set(part.p, offset);
    offset += part.t.length;
  }
  return sortEvents(merged);
}
