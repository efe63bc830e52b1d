import type { Region } from '../imaging/frame';
import { type Events, lowerBound } from './events';

/**
 * `sum` adds polarities in SEE-Net's bins, and `sign` keeps only that sum's sign. `bilinear` shares
 * each event between the two nearest bins.
 */
export const VOXEL_RULES = ['sign', 'sum', 'bilinear'] as const;

export interface VoxelSpec {
  /** `colour` is built from frames, not from events; see colour-events.ts. */
  rule: (typeof VOXEL_RULES)[number] | 'colour';
  bins: number;
  /** Multiplies every cell. */
  scale: number;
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

/** Each event's cell within one plane of the region, or -1 outside it. */
function cellsOf({ x, y }: Events, { left, top, width, height }: Region): Int32Array {
  const cells = new Int32Array(x.length);
  for (let i = 0; i < cells.length; i++) {
    const column = x[i] - left;
    const row = y[i] - top;
    const inside = column >= 0 && column < width && row >= 0 && row < height;
    cells[i] = inside ? row * width + column : -1;
  }
  return cells;
}

function addBilinear(grid: Float32Array, events: Events, cells: Int32Array, spec: VoxelSpec): void {
  const { t, p } = events;
  const area = grid.length / spec.bins;
  const span = t[t.length - 1] - t[0];
  for (let i = 0; i < t.length; i++) {
    if (cells[i] < 0) continue;
    const position = ((t[i] - t[0]) / span) * (spec.bins - 1);
    const bin = Math.floor(position);
    const value = (2 * p[i] - 1) * spec.scale;
    grid[bin * area + cells[i]] += value * (1 + bin - position);
    if (bin + 1 < spec.bins) grid[(bin + 1) * area + cells[i]] += value * (position - bin);
  }
}

function addBinned(grid: Float32Array, events: Events, cells: Int32Array, spec: VoxelSpec): void {
  const { t, p } = events;
  const area = grid.length / spec.bins;
  const starts = binEdges(t[0], t[t.length - 1], spec.bins).map((edge) => lowerBound(t, edge));
  // One plane of sums serves every bin, and only the cells that events touch are visited.
  const sums = new Int32Array(area);
  for (let bin = 0; bin < spec.bins; bin++) {
    const end = starts[bin + 1];
    for (let i = starts[bin]; i < end; i++) if (cells[i] >= 0) sums[cells[i]] += 2 * p[i] - 1;
    for (let i = starts[bin]; i < end; i++) {
      const cell = cells[i];
      if (cell < 0 || sums[cell] === 0) continue;
      grid[bin * area + cell] = (spec.rule === 'sign' ? Math.sign(sums[cell]) : sums[cell]) * spec.scale;
      sums[cell] = 0;
    }
  }
}

/** The grid as bin, row, column. A window of no events, or of one instant, gives zeros. */
export function voxelise(events: Events, spec: VoxelSpec, region: Region): Float32Array<ArrayBuffer> {
  const grid = new Float32Array(spec.bins * region.width * region.height);
  if (events.t.at(0) === events.t.at(-1)) return grid;
  const add = spec.rule === 'bilinear' ? addBilinear : addBinned;
  add(grid, events, cellsOf(events, region), spec);
  return grid;
}
