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

/** Of a pixel that has fired: its cell, its change so far, its change before its last step, and that step. */
const [CELL, NOW, BEFORE, STEP, FIELDS] = [0, 1, 2, 3, 4];

/** Adds exp(change) - 1 for a pixel's last step, and for the still ones from there up to `step`. */
function settle(sums: Float32Array, fired: Float64Array, at: number, step: number): void {
  const now = fired[at + NOW];
  const still = step - fired[at + STEP] - 1;
  sums[fired[at + CELL]] +=
    excessOf((fired[at + BEFORE] + now) / 2) + (still > 0 ? still * excessOf(now) : 0);
  fired[at + BEFORE] = now;
}

/** The steps on one side. A pixel is visited only in those where it fires. `places` is zeros before and after. */
function addSide(
  sums: Float32Array,
  places: Int32Array,
  events: Events,
  edges: number[],
  side: 1 | -1,
  { on, off }: Thresholds,
  { left, top, width, height }: Region,
): void {
  const { t, x, y, p } = events;
  const half = (edges.length - 1) / 2;
  const count = side * (lowerBound(t, edges[half + side * half]) - lowerBound(t, edges[half]));
  const fired = new Float64Array(FIELDS * (1 + Math.min(count, sums.length)));
  let last = 0;
  walkOutwards(events, edges, side, (start, end, distance) => {
    for (let i = start; i < end; i++) {
      const column = x[i] - left;
      const row = y[i] - top;
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const cell = row * width + column;
      let at = places[cell];
      if (at === 0) {
        at = places[cell] = last += FIELDS;
        fired[at + CELL] = cell;
      } else if (fired[at + STEP] < distance) settle(sums, fired, at, distance);
      fired[at + STEP] = distance;
      fired[at + NOW] += side * (p[i] * (on + off) - off);
    }
  });
  for (let at = FIELDS; at <= last; at += FIELDS) {
    settle(sums, fired, at, half);
    places[fired[at + CELL]] = 0;
  }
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
  const places = new Int32Array(plane.length);
  for (const side of [-1, 1] as const) addSide(plane, places, events, edges, side, thresholds, region);
  for (let cell = 0; cell < plane.length; cell++)
    if (plane[cell] !== 0) plane[cell] = Math.log1p(plane[cell] / steps);
  return plane;
}
