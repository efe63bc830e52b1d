/** The event double integral of Pan et al. (2019): how much brighter a blurred pixel is than at its instant. */
import type { Region } from '../imaging/frame';
import { type Events, lowerBound } from './events';
import { middleOf, type TimeRange } from './window';

/** The change in log intensity that an event of each polarity stands for. Both are positive. */
export interface Thresholds {
  on: number;
  off: number;
}

/** Keeps one busy pixel from overflowing the mean. Shared with gpu/double-integral.wgsl. */
export const LARGEST_LOG_CHANGE = 8;

/**
 * The first whole time of each of an even number of equal bins about an instant, and then the first time
 * in none. The last bin holds its own end. A reach of 0 gives bins that hold nothing.
 */
export function edgesAbout(instant: number, reach: number, bins: number): number[] {
  // Relative to a whole time, since float64 holds Unix microseconds only to a quarter.
  const base = Math.floor(instant);
  const offset = (edge: number): number => instant - base + ((2 * edge - bins) * reach) / bins;
  return Array.from(
    { length: bins + 1 },
    (_, edge) => base + (edge === bins && reach > 0 ? Math.floor(offset(edge)) + 1 : Math.ceil(offset(edge))),
  );
}

export function exposureEdges(exposure: TimeRange, steps: number): number[] {
  return edgesAbout(middleOf(exposure), (exposure.to - exposure.from) / 2, steps);
}

/** Calls `visit` with each bin's events, from the middle outwards on one side. */
export function walkOutwards(
  { t }: Events,
  edges: number[],
  side: 1 | -1,
  visit: (start: number, end: number, distance: number, bin: number) => void,
): void {
  const half = (edges.length - 1) / 2;
  for (let distance = 0; distance < half; distance++) {
    const bin = side > 0 ? half + distance : half - 1 - distance;
    visit(lowerBound(t, edges[bin]), lowerBound(t, edges[bin + 1]), distance, bin);
  }
}

function excessOf(change: number): number {
  return Math.exp(Math.min(Math.max(change, -LARGEST_LOG_CHANGE), LARGEST_LOG_CHANGE)) - 1;
}

/** Adds exp(change) - 1 for the steps on one side. A pixel is visited only in the steps where it fires. */
function addSide(
  sums: Float32Array,
  events: Events,
  edges: number[],
  side: 1 | -1,
  { on, off }: Thresholds,
  { left, top, width, height }: Region,
): void {
  const { x, y, p } = events;
  /** Each pixel's change so far, its change before the last step that it fired in, and that step, from 1. */
  const [now, before, lastStep] = [
    new Float32Array(sums.length),
    new Float32Array(sums.length),
    new Uint16Array(sums.length),
  ];
  const settle = (cell: number, step: number): void => {
    const still = step - lastStep[cell] - 1;
    sums[cell] += excessOf((before[cell] + now[cell]) / 2) + (still > 0 ? still * excessOf(now[cell]) : 0);
    before[cell] = now[cell];
  };
  walkOutwards(events, edges, side, (start, end, distance) => {
    for (let i = start; i < end; i++) {
      const column = x[i] - left;
      const row = y[i] - top;
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const cell = row * width + column;
      if (lastStep[cell] !== 0 && lastStep[cell] <= distance) settle(cell, distance + 1);
      lastStep[cell] = distance + 1;
      now[cell] += side * (p[i] * (on + off) - off);
    }
  });
  const pastLast = (edges.length - 1) / 2 + 1;
  for (let cell = 0; cell < sums.length; cell++) if (lastStep[cell] !== 0) settle(cell, pastLast);
}

/** Log blurred less log sharp, for each pixel, over an even number of steps. `plane` may hold anything. */
export function doubleIntegral(
  events: Events,
  exposure: TimeRange,
  { thresholds, steps }: { thresholds: Thresholds; steps: number },
  region: Region,
  plane = new Float32Array(region.width * region.height),
): Float32Array<ArrayBuffer> {
  plane.fill(0);
  if (exposure.to === exposure.from) return plane;
  const edges = exposureEdges(exposure, steps);
  for (const side of [-1, 1] as const) addSide(plane, events, edges, side, thresholds, region);
  for (let cell = 0; cell < plane.length; cell++)
    if (plane[cell] !== 0) plane[cell] = Math.log1p(plane[cell] / steps);
  return plane;
}
