/** The rule `anchored`: running polarity sums from a frame's instant. */
import type { Region } from '../imaging/frame';
import { doubleIntegral, edgesAbout, exposureEdges, walkOutwards } from './double-integral';
import { type Events, lowerBound } from './events';
import { includingEnd, middleOf, type TimeRange } from './window';

export interface AnchoredSpec {
  /** Even, like `exposure.bins`. */
  bins: number;
  exposure?: { bins: number; thresholds: readonly number[] };
  counts?: boolean;
  /** Multiplies every cell. */
  scale?: number;
}

/** Where a frame lies among its events. Both ranges include their ends, and the window holds the exposure. */
export interface Anchor {
  exposure: TimeRange;
  window: TimeRange;
}

/** The double integral cuts each of the exposure's bins into this many steps. */
export const STEPS_PER_BIN = 4;

/** Widens the window to hold the exposure. An open end stops at the events' own. */
export function anchorOf(exposure: TimeRange, window: TimeRange, { t }: Pick<Events, 't'>): Anchor {
  const from = Number.isFinite(window.from) ? window.from : (t.at(0) ?? exposure.from);
  const to = Number.isFinite(window.to) ? window.to : (t.at(-1) ?? exposure.to);
  return { exposure, window: { from: Math.min(from, exposure.from), to: Math.max(to, exposure.to) } };
}

export function anchoredChannels({ bins, exposure, counts }: AnchoredSpec): number {
  return bins + (exposure ? exposure.bins + exposure.thresholds.length : 0) + (counts ? 2 : 0);
}

/** Equal bins as far as the window's farther end on both sides, cut to the window. */
export function windowEdges({ exposure, window }: Anchor, bins: number): number[] {
  const instant = middleOf(exposure);
  const { from, to } = includingEnd(window);
  return edgesAbout(instant, Math.max(instant - window.from, window.to - instant), bins).map((edge) =>
    Math.min(Math.max(edge, Math.ceil(from)), to),
  );
}

/** Adds `off` for each OFF event from `start` up to `end`, and `on` for each ON event. */
export function addEvents(
  plane: Float32Array,
  { x, y, p }: Events,
  [start, end]: [number, number],
  [off, on]: [number, number],
  { left, top, width, height }: Region,
): void {
  const rise = on - off;
  for (let i = start; i < end; i++) {
    const column = x[i] - left;
    const row = y[i] - top;
    if (column >= 0 && column < width && row >= 0 && row < height)
      plane[row * width + column] += off + p[i] * rise;
  }
}

/** Each plane starts as a copy of its neighbour on the instant's side. */
function fillRunningSums(planes: Float32Array, events: Events, edges: number[], region: Region): void {
  const area = region.width * region.height;
  for (const side of [-1, 1] as const) {
    walkOutwards(events, edges, side, (start, end, distance, bin) => {
      const plane = planes.subarray(bin * area, (bin + 1) * area);
      if (distance === 0) plane.fill(0);
      else planes.copyWithin(bin * area, (bin - side) * area, (bin - side + 1) * area);
      addEvents(plane, events, [start, end], [-side, side], region);
    });
  }
}

/** The grid as channel, row, column. `grid` may hold anything. */
export function anchoredGrid(
  events: Events,
  anchor: Anchor,
  spec: AnchoredSpec,
  region: Region,
  grid = new Float32Array(anchoredChannels(spec) * region.width * region.height),
): Float32Array<ArrayBuffer> {
  const { bins, exposure, counts, scale = 1 } = spec;
  const area = region.width * region.height;
  let channel = 0;
  const next = (channels: number): Float32Array<ArrayBuffer> => {
    channel += channels;
    return grid.subarray((channel - channels) * area, channel * area);
  };
  const edges = windowEdges(anchor, bins);
  fillRunningSums(next(bins), events, edges, region);
  if (exposure) {
    fillRunningSums(next(exposure.bins), events, exposureEdges(anchor.exposure, exposure.bins), region);
    const steps = STEPS_PER_BIN * exposure.bins;
    for (const each of exposure.thresholds)
      doubleIntegral(
        events,
        anchor.exposure,
        { thresholds: { on: each, off: each }, steps },
        region,
        next(1),
      );
  }
  if (counts) {
    const [start, middle, end] = [0, bins / 2, bins].map((edge) => lowerBound(events.t, edges[edge]));
    addEvents(next(1).fill(0), events, [start, middle], [1, 1], region);
    addEvents(next(1).fill(0), events, [middle, end], [1, 1], region);
  }
  if (scale !== 1) for (let i = 0; i < channel * area; i++) grid[i] *= scale;
  return grid;
}
