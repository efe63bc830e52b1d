import { binEdges, type VoxelSpec } from '../events/voxels';
import type { Region } from '../imaging/frame';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import { scatter, scatterPass } from './scatter';
import finishCode from './voxels-finish.wgsl?raw';
import scatterCode from './voxels-scatter.wgsl?raw';

/** WGSL has atomics for integers only. */
const BILINEAR_UNIT = 2 ** 15;
const SCATTER = scatterPass('voxels.scatter', scatterCode, { BILINEAR_UNIT });
const FINISH: PassSource = { label: 'voxels.finish', code: finishCode };

/** Whole numbers for an OFF event and an ON event. */
type Weights = [off: number, on: number];
const POLARITIES: Weights = [-1, 1];

/** Each pixel's sum of weights between each two edges, as i32: bin, row, column. */
export function sumBetween(
  gpu: Gpu,
  events: GpuEvents,
  edges: number[],
  region: Region,
  { weights = POLARITIES, bilinear = false } = {},
): GPUBuffer {
  const bins = edges.length - 1;
  const cells = gpu.zeros(4 * bins * region.width * region.height);
  const params = { bins, weights, bilinear: Number(bilinear), span: events.last - events.first };
  scatter(gpu, SCATTER, { events, edges, region }, params, [cells]);
  return cells;
}

/** The twin of events/voxels.ts. */
export function voxelise(gpu: Gpu, events: GpuEvents, spec: VoxelSpec, region: Region): GPUBuffer {
  const { first, last } = events;
  const count = spec.bins * region.width * region.height;
  if (first === last) return gpu.zeros(4 * count);
  const edges = binEdges(first, last, spec.bins);
  const bilinear = spec.rule === 'bilinear';
  const cells = sumBetween(gpu, events, edges, region, { bilinear });
  const scale = bilinear ? spec.scale / BILINEAR_UNIT : spec.scale;
  gpu.pass(FINISH).run(count, { count, signOnly: Number(spec.rule === 'sign'), scale }, [cells]);
  return cells;
}

/** Each pixel's net polarity over the whole window, as i32. */
export function sumPolarities(gpu: Gpu, events: GpuEvents, region: Region): GPUBuffer {
  return sumBetween(gpu, events, [-Infinity, Infinity], region);
}
