import { type Frame, pixelsOf } from '../imaging/frame';
import { allocateEvents, type Events, mergeEvents } from './events';
import type { TimeRange } from './window';

/** In 8-bit levels, after Liu et al. (2023). */
const DARK_THRESHOLD = 2;
export const NORMAL_THRESHOLD = 5;
const DARK_MEAN = 0.2;
/** A cut between two large frames would otherwise make more events than memory holds. */
const MOST_PER_INTERVAL = 6_000_000;
export const MOST_PER_PIXEL = 32;

/** Two consecutive frames, and what is known of the events between them before any is made. */
export interface FrameDifference {
  before: Frame;
  after: Frame;
  range: TimeRange;
  /** The change in R + G + B that makes one event. */
  step: number;
  /** How many pixels fire 0, 1, ... MOST_PER_PIXEL events. */
  pixelsByCount: Uint32Array;
  count: number;
  first: number;
  last: number;
}

/** Of the latest frames: each is in two intervals, and each of those in two windows. */
interface Summed {
  rgba: WeakRef<Uint8Array>;
  /** R + G + B. */
  sums: Uint16Array;
  mean: number;
  /** How many pixels have changed by each amount since that frame. */
  since?: { rgba: WeakRef<Uint8Array>; changes: Uint32Array };
}
let latest: Summed[] = [];

function summed(frame: Frame): Summed {
  const known = latest.find(({ rgba }) => rgba.deref() === frame.rgba);
  if (known) return known;
  const pixels = pixelsOf(frame);
  const sums = new Uint16Array(pixels.length);
  let total = 0;
  for (let i = 0; i < sums.length; i++) {
    const pixel = pixels[i];
    total += sums[i] = (pixel & 255) + ((pixel >> 8) & 255) + ((pixel >> 16) & 255);
  }
  const made = { rgba: new WeakRef(frame.rgba), sums, mean: total / (3 * 255 * sums.length) };
  latest = [...latest.slice(-3), made];
  return made;
}

function changesBetween(before: Frame, after: Frame): Uint32Array {
  const [from, to] = [summed(before), summed(after)];
  if (to.since?.rgba.deref() === before.rgba) return to.since.changes;
  const [changes, earlier, later] = [new Uint32Array(3 * 255 + 1), from.sums, to.sums];
  for (let i = 0; i < earlier.length; i++) changes[Math.abs(later[i] - earlier[i])]++;
  to.since = { rgba: from.rgba, changes };
  return changes;
}

/** A pixel's `count` events are spread evenly over the interval. */
export function synthesisedTime({ from, to }: TimeRange, index: number, count: number): number {
  return from + Math.floor(((2 * index + 1) * (to - from)) / (2 * count));
}

export function thresholdFor(frame: Frame): number {
  return summed(frame).mean < DARK_MEAN ? DARK_THRESHOLD : NORMAL_THRESHOLD;
}

/**
 * Sizes the result, so that the GPU can make and bin the events without a readback. At a threshold of 0
 * the frame's brightness chooses one.
 */
export function surveyDifference(
  before: Frame,
  after: Frame,
  range: TimeRange,
  threshold = 0,
): FrameDifference {
  const changes = changesBetween(before, after);
  for (let step = 3 * (threshold || thresholdFor(before)); ; step *= 2) {
    const pixelsByCount = new Uint32Array(MOST_PER_PIXEL + 1);
    for (const [change, pixels] of changes.entries()) {
      pixelsByCount[Math.min(Math.floor(change / step), MOST_PER_PIXEL)] += pixels;
    }
    const count = pixelsByCount.reduce((sum, pixels, each) => sum + pixels * each, 0);
    if (count > MOST_PER_INTERVAL) continue;
    const most = Math.max(pixelsByCount.findLastIndex(Boolean), 1);
    const first = synthesisedTime(range, 0, most);
    const last = synthesisedTime(range, most - 1, most);
    return { before, after, range, step, pixelsByCount, count, first, last };
  }
}

interface Slot {
  time: number;
  size: number;
  next: number;
}

/** Only a few hundred times occur, so every event can be written straight to its sorted place. */
function slotsByCount({ range, pixelsByCount }: FrameDifference): Slot[][] {
  const slots = Array.from(pixelsByCount, (size, count) =>
    Array.from({ length: count }, (_, index) => {
      return { time: synthesisedTime(range, index, count), size, next: 0 };
    }),
  );
  let start = 0;
  for (const slot of slots.flat().sort((a, b) => a.time - b.time)) {
    slot.next = start;
    start += slot.size;
  }
  return slots;
}

export function synthesise(difference: FrameDifference): Events {
  const { before, after, step } = difference;
  const events = allocateEvents(difference.count);
  const slots = slotsByCount(difference);
  const [from, to] = [summed(before).sums, summed(after).sums];
  for (let y = 0, i = 0; y < before.height; y++) {
    for (let x = 0; x < before.width; x++, i++) {
      const change = to[i] - from[i];
      for (const slot of slots[Math.min(Math.floor(Math.abs(change) / step), MOST_PER_PIXEL)]) {
        const place = slot.next++;
        events.t[place] = slot.time;
        events.x[place] = x;
        events.y[place] = y;
        events.p[place] = change > 0 ? 1 : 0;
      }
    }
  }
  return events;
}

/** Each pixel's ON events less its OFF events, without making any. */
export function netOfDifferences(differences: FrameDifference[], sums: Int32Array): void {
  sums.fill(0);
  for (const { before, after, step } of differences) {
    const nets = Int8Array.from({ length: 6 * 255 + 1 }, (_, index) =>
      Math.max(Math.min(Math.trunc((index - 3 * 255) / step), MOST_PER_PIXEL), -MOST_PER_PIXEL),
    );
    const [from, to] = [summed(before).sums, summed(after).sums];
    for (let i = 0; i < sums.length; i++) sums[i] += nets[to[i] - from[i] + 3 * 255];
  }
}

export function synthesiseAll(differences: FrameDifference[]): Events {
  return mergeEvents(differences.map(synthesise));
}

/** Of consecutive intervals. */
export function extentOfDifferences(
  differences: FrameDifference[],
): Pick<FrameDifference, 'count' | 'first' | 'last'> {
  const firing = differences.filter(({ count }) => count > 0);
  return {
    count: firing.reduce((sum, { count }) => sum + count, 0),
    first: firing.at(0)?.first ?? 0,
    last: firing.at(-1)?.last ?? 0,
  };
}
