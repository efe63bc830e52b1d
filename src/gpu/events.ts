import type { Events } from '../events/events';
import type { Gpu } from './gpu';

/** Two words an event: microseconds since the window's first, then x | y << 15 | p << 30. */
export const EVENT_BYTES = 8;
const EVENTS_PER_BUFFER = 2 ** 23;
const LONGEST_WINDOW_US = 2 ** 32 - 1;

export interface EventBuffer {
  buffer: GPUBuffer;
  count: number;
}

/** A window's events on the device, in any order. `first` and `last` are on the file's clock. */
export interface GpuEvents {
  parts: EventBuffer[];
  first: number;
  last: number;
}

export function assertSpanFits(first: number, last: number): void {
  if (last - first > LONGEST_WINDOW_US) {
    throw new Error("This frame's events span more than 71 minutes. Check the recording's time unit.");
  }
}

export function uploadEvents(gpu: Gpu, { t, x, y, p }: Events): GpuEvents {
  const first = t.at(0) ?? 0;
  const last = t.at(-1) ?? 0;
  assertSpanFits(first, last);
  const parts: EventBuffer[] = [];
  for (let start = 0; start < t.length; start += EVENTS_PER_BUFFER) {
    const count = Math.min(EVENTS_PER_BUFFER, t.length - start);
    const words = new Uint32Array(2 * count);
    for (let i = start, to = 0; to < words.length; i++, to += 2) {
      words[to] = t[i] - first;
      words[to + 1] = x[i] | (y[i] << 15) | (p[i] << 30);
    }
    parts.push({ buffer: gpu.upload(words), count });
  }
  gpu.counters.eventsUploaded += t.length;
  return { parts, first, last };
}
