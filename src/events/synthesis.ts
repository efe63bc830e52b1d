import { type Frame, meanOf } from '../imaging/frame';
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

function changeAt(before: Uint8Array, after: Uint8Array, i: number): number {
  return after[i] + after[i + 1] + after[i + 2] - before[i] - before[i + 1] - before[i + 2];
}

/** A pixel's `count` events are spread evenly over the interval. */
export function synthesisedTime({ from, to }: TimeRange, index: number, count: number): number {
  return from + Math.floor(((2 * index + 1) * (to - from)) / (2 * count));
}

export function thresholdFor(frame: Frame): number {
  return meanOf(frame) < DARK_MEAN ? DARK_THRESHOLD : NORMAL_THRESHOLD;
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
  const changes = new Uint32Array(3 * 255 + 1);
  for (let i = 0; i < before.rgba.length; i += 4) {
    changes[Math.abs(changeAt(before.rgba, after.rgba, i))]++;
  }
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
  for (let y = 0, i = 0; y < before.height; y++) {
    for (let x = 0; x < before.width; x++, i += 4) {
      const change = changeAt(before.rgba, after.rgba, i);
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
