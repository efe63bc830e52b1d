import type { Thresholds } from '../events/double-integral';
import { CAMERA_GAMMA } from '../imaging/exposure';
import type { Region, Size } from '../imaging/frame';
import applyCode from './apply-change.wgsl?raw';
import despeckleCode from './despeckle.wgsl?raw';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import { sumBetween } from './voxels';

/** WGSL has atomics for integers only, so log intensity is summed in steps of 1 / LOG_UNIT. */
export const LOG_UNIT = 2 ** 13;
/** A plane for each step of a large frame would not fit one buffer. */
const MOST_SUMS = 2 ** 24;

const DESPECKLE: PassSource = { label: 'despeckle', code: despeckleCode };
const APPLY: PassSource = { label: 'apply-change', code: applyCode, constants: { CAMERA_GAMMA } };

/** Whole rows. `first` is the index of its first pixel in the frame. */
export interface Band {
  first: number;
  area: number;
}

/** A plane of changes, which `fill` makes band by band from the events' sums between each two edges. */
export function changeFromSteps(
  gpu: Gpu,
  { events, edges, thresholds }: { events: GpuEvents; edges: number[]; thresholds: Thresholds },
  { width, height }: Size,
  fill: (band: Band, stepSums: GPUBuffer, change: GPUBuffer) => void,
): GPUBuffer {
  const change = gpu.acquire(4 * width * height);
  const weights: [number, number] = [
    -Math.round(thresholds.off * LOG_UNIT),
    Math.round(thresholds.on * LOG_UNIT),
  ];
  const rows = Math.floor(MOST_SUMS / edges.length / width);
  for (let top = 0; top < height; top += rows) {
    const region: Region = { left: 0, top, width, height: Math.min(rows, height - top) };
    const stepSums = sumBetween(gpu, events, edges, region, { weights });
    fill({ first: top * width, area: region.height * width }, stepSums, change);
    gpu.release(stepSums);
  }
  return change;
}

/** The twin of `denoise` and then `applyChange` in imaging/log-change.ts. It releases `change`. */
export function applyChange(gpu: Gpu, planes: GPUBuffer, change: GPUBuffer, { width, height }: Size): void {
  const [area, size] = [width * height, [width, height]];
  const despeckled = gpu.acquire(4 * area);
  gpu.pass(DESPECKLE).run(area, { size }, [change, despeckled]);
  gpu.pass(APPLY).run(area, { size }, [despeckled, planes]);
  gpu.release(change, despeckled);
}
