import { type Events, lowerBound, sliceEvents } from '../events/events';
import type { Gpu } from './gpu';

/** Two words an event: microseconds since its buffer's origin, then x | y << 15 | p << 30. */
const EVENT_BYTES = 8;
/** Buffers hold a multiple of this, so that a busier frame finds one in the pool too. */
const EVENTS_PER_BUFFER = 2 ** 20;
/** A window that slides in small steps would otherwise gather a buffer for each. */
const MOST_SPARE_PARTS = 5;
const LONGEST_WINDOW_US = 2 ** 32 - 1;

/** Overlapping windows share these. */
interface EventStore {
  buffer: GPUBuffer;
  /** On the file's clock. */
  origin: number;
  users: number;
}

export interface EventPart {
  store: EventStore;
  start: number;
  count: number;
}

/** A window's events on the device. `first` and `last` are on the file's clock. */
export interface GpuEvents {
  parts: EventPart[];
  first: number;
  last: number;
}

export function assertSpanFits(first: number, last: number): void {
  if (last - first > LONGEST_WINDOW_US) {
    throw new Error("This frame's events span more than 71 minutes. Check the recording's time unit.");
  }
}

export function newPart(gpu: Gpu, count: number, origin: number): EventPart {
  const buffer = gpu.acquire(Math.ceil(count / EVENTS_PER_BUFFER) * EVENTS_PER_BUFFER * EVENT_BYTES);
  return { store: { buffer, origin, users: 1 }, start: 0, count };
}

export function releaseEvents(gpu: Gpu, { parts }: Pick<GpuEvents, 'parts'>): void {
  for (const { store } of parts) if (--store.users === 0) gpu.release(store.buffer);
}

/** The events from `start` up to `end` of those in the parts, for one more user. */
function share(parts: EventPart[], start: number, end: number): EventPart[] {
  let passed = 0;
  return parts.flatMap((part) => {
    const [from, to] = [Math.max(start - passed, 0), Math.min(end - passed, part.count)];
    passed += part.count;
    if (from >= to) return [];
    part.store.users++;
    return { store: part.store, start: part.start + from, count: to - from };
  });
}

/** How many events end `earlier` and also begin `later`. */
function overlapOf(earlier: Events, later: Events): number {
  const start = lowerBound(earlier.t, later.t[0]);
  const count = earlier.t.length - start;
  const { t, x, y, p } = sliceEvents(earlier, start, earlier.t.length);
  for (let i = 0; i < count; i++) {
    if (t[i] !== later.t[i] || x[i] !== later.x[i] || y[i] !== later.y[i] || p[i] !== later.p[i]) return 0;
  }
  return count;
}

/** Neighbouring frames' windows overlap, and what the last window brought is not uploaded again. */
export class EventUploader {
  private latest?: { events: Events; parts: EventPart[] };

  constructor(private readonly gpu: Gpu) {}

  upload(events: Events): GpuEvents {
    const first = events.t.at(0) ?? 0;
    const last = events.t.at(-1) ?? 0;
    assertSpanFits(first, last);
    if (events.t.length === 0) return { parts: [], first, last };
    const parts = this.partsOf(events);
    if (this.latest) releaseEvents(this.gpu, this.latest);
    this.latest = { events, parts: share(parts, 0, Infinity) };
    return { parts, first, last };
  }

  private partsOf(events: Events): EventPart[] {
    const { latest } = this;
    const count = events.t.length;
    if (!latest || latest.parts.length > count / EVENTS_PER_BUFFER + MOST_SPARE_PARTS)
      return this.send(events);
    const known = latest.events.t.length;
    const leading = overlapOf(latest.events, events);
    if (leading > 0)
      return [
        ...share(latest.parts, known - leading, known),
        ...this.send(sliceEvents(events, leading, count)),
      ];
    const trailing = overlapOf(events, latest.events);
    return [...this.send(sliceEvents(events, 0, count - trailing)), ...share(latest.parts, 0, trailing)];
  }

  private send({ t, x, y, p }: Events): EventPart[] {
    const { gpu } = this;
    const parts: EventPart[] = [];
    for (let start = 0; start < t.length; start += EVENTS_PER_BUFFER) {
      const part = newPart(gpu, Math.min(EVENTS_PER_BUFFER, t.length - start), t[start]);
      const words = new Uint32Array(2 * part.count);
      for (let i = start, to = 0; to < words.length; i++, to += 2) {
        words[to] = t[i] - t[start];
        words[to + 1] = x[i] | (y[i] << 15) | (p[i] << 30);
      }
      gpu.device.queue.writeBuffer(part.store.buffer, 0, words);
      parts.push(part);
    }
    gpu.counters.eventsUploaded += t.length;
    return parts;
  }
}
