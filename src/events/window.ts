/** Which frame intervals a model reads: SEE-Net's two around the frame, or one of them. */
export const WINDOW_KINDS = ['around', 'before', 'after'] as const;
export type WindowKind = (typeof WINDOW_KINDS)[number];

/** [from, to), in microseconds. */
export interface TimeRange {
  from: number;
  to: number;
}

export const ALL_TIME: TimeRange = { from: -Infinity, to: Infinity };

/** The frames at which the window starts and ends. They may lie one beyond the recording. */
export function windowFrames(frame: number, kind: WindowKind): [number, number] {
  return [kind === 'after' ? frame : frame - 1, kind === 'before' ? frame : frame + 1];
}

/**
 * The window of a timed frame. Where a neighbour is missing, the window reaches as far as on the
 * other side and holds whatever was recorded there. A lone frame takes everything.
 */
export function windowRange(times: readonly number[], frame: number, kind: WindowKind): TimeRange {
  const last = times.length - 1;
  if (last === 0) return ALL_TIME;
  const timeOf = (index: number): number => {
    if (index < 0) return 2 * times[0] - times[1];
    return index > last ? 2 * times[last] - times[last - 1] : times[index];
  };
  const [first, end] = windowFrames(frame, kind);
  return { from: timeOf(first), to: timeOf(end) };
}

/** Stretches a window about its middle, and moves it. */
export function adjustRange(
  { from, to }: TimeRange,
  { windowLength, windowOffsetMs }: { windowLength: number; windowOffsetMs: number },
): TimeRange {
  const growth = ((windowLength - 1) * (to - from)) / 2;
  return { from: from - growth + 1000 * windowOffsetMs, to: to + growth + 1000 * windowOffsetMs };
}

/** A frame's instant is the middle of its exposure. */
export function middleOf({ from, to }: TimeRange): number {
  return from + (to - from) / 2;
}

/** The range of this length that has the same middle. */
export function withLength(range: TimeRange, length: number): TimeRange {
  return rangeAbout(middleOf(range), length);
}

export function rangeAbout(instant: number, length = 0): TimeRange {
  return { from: instant - length / 2, to: instant + length / 2 };
}

/** The half-open range that also holds the events exactly at the end. */
export function includingEnd({ from, to }: TimeRange): TimeRange {
  return { from, to: Math.floor(to) + 1 };
}

function sharePassed({ from, to }: TimeRange, time: number): number {
  return time >= to ? 1 : time <= from ? 0 : (time - from) / (to - from);
}

/** How much of an event at this time lies between two frames. One within an exposure counts in part. */
export function weightBetween(exposures: TimeRange[], time: number): number {
  return sharePassed(exposures[0], time) - sharePassed(exposures[1], time);
}
