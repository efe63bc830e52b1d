import type { Region } from '../imaging/frame';
import { type AnchoredSpec, anchoredChannels } from './anchored';
import { type Events, lowerBound, sliceEvents } from './events';

/**
 * `sum` adds polarities in SEE-Net's bins, and `sign` keeps only that sum's sign. `bilinear` shares
 * each event between the two nearest bins.
 */
export const VOXEL_RULES = ['sign', 'sum', 'bilinear'] as const;

export interface VoxelSpec extends Pick<AnchoredSpec, 'exposure' | 'counts'> {
  /** `anchored` is in anchored.ts. `colour` is built from frames, not from events; see colour-events.ts. */
  rule: (typeof VOXEL_RULES)[number] | 'anchored' | 'colour';
  bins: number;
  /** Multiplies every cell. */
  scale: number;
}

export function channelsOf(spec: VoxelSpec): number {
  return spec.rule === 'anchored' ? anchoredChannels(spec) : spec.bins;
}

/**
 * The bins + 1 edges between the first and last event time. They are computed in float64 on the
 * absolute times, because SEE-Net's are, and its rounding decides a few events' bins. Events at the
 * last edge belong to no bin.
 */
export function binEdges(first: number, last: number, bins: number): number[] {
  const step = (last - first) / bins;
  return Array.from({ length: bins + 1 }, (_, bin) => first + bin * step);
}

function addBilinear(grid: Float32Array, { t, x, y, p }: Events, spec: VoxelSpec, region: Region): void {
  const area = region.width * region.height;
  const span = t[t.length - 1] - t[0];
  for (let i = 0; i < t.length; i++) {
    const column = x[i] - region.left;
    const row = y[i] - region.top;
    if (column < 0 || column >= region.width || row < 0 || row >= region.height) continue;
    const position = ((t[i] - t[0]) / span) * (spec.bins - 1);
    const bin = Math.floor(position);
    const cell = bin * area + row * region.width + column;
    const value = (2 * p[i] - 1) * spec.scale;
    grid[cell] += value * (1 + bin - position);
    if (bin + 1 < spec.bins) grid[cell + area] += value * (position - bin);
  }
}

/** Each event rewrites its cell from the running sum, so there is one pass and no branch on its sign. */
function addToBin(
  plane: Float32Array,
  sums: Int32Array,
  events: Events,
  spec: VoxelSpec,
  region: Region,
): void {
  const { x, y, p } = events;
  const { left, top, width, height } = region;
  const { scale } = spec;
  const signOnly = spec.rule === 'sign';
  for (let i = 0; i < p.length; i++) {
    const column = x[i] - left;
    const row = y[i] - top;
    if (column < 0 || column >= width || row < 0 || row >= height) continue;
    const cell = Math.imul(row, width) + column;
    const sum = (sums[cell] + 2 * p[i] - 1) | 0;
    sums[cell] = sum;
    plane[cell] = (signOnly ? (sum >> 31) | ((0 - sum) >>> 31) : sum) * scale;
  }
}

/** The grid as bin, row, column. A window of no events, or of one instant, gives zeros. `grid` may hold anything. */
export function voxelise(
  events: Events,
  spec: VoxelSpec,
  region: Region,
  grid = new Float32Array(spec.bins * region.width * region.height),
): Float32Array<ArrayBuffer> {
  const { t } = events;
  if (t.at(0) === t.at(-1)) return grid.fill(0);
  if (spec.rule === 'bilinear') {
    addBilinear(grid.fill(0), events, spec, region);
    return grid;
  }
  const area = region.width * region.height;
  const starts = binEdges(t[0], t[t.length - 1], spec.bins).map((edge) => lowerBound(t, edge));
  const sums = new Int32Array(area);
  for (let bin = 0; bin < spec.bins; bin++) {
    // Cleared just before its events are written, a plane is still in the cache for them.
    const plane = grid.subarray(bin * area, (bin + 1) * area).fill(0);
    addToBin(plane, sums.fill(0), sliceEvents(events, starts[bin], starts[bin + 1]), spec, region);
  }
  return grid;
}
