/** Ablations of events. Each pixel keeps its events; only their times change. */
import { hash } from '../imaging/random';
import type { Events } from './events';

function reordered({ t, x, y, p }: Events, order: Uint32Array): Events {
  return {
    t: t.slice(),
    x: Uint16Array.from(order, (from) => x[from]),
    y: Uint16Array.from(order, (from) => y[from]),
    p: Uint8Array.from(order, (from) => p[from]),
  };
}

/** Deals the same times out to the events at random, alike on every call. */
export function shuffleTimes(events: Events): Events {
  const order = Uint32Array.from(events.t.keys());
  for (let i = order.length - 1; i > 0; i--) {
    const other = hash(i) % (i + 1);
    [order[i], order[other]] = [order[other], order[i]];
  }
  return reordered(events, order);
}

/** For a window with nothing recorded before it: the first half comes late, and the second wraps round. */
export function delayWithin(events: Events): Events {
  const count = events.t.length;
  return reordered(
    events,
    Uint32Array.from(events.t.keys(), (index) => (index + Math.ceil(count / 2)) % count),
  );
}
