import { binEdges, type VoxelSpec } from '../events/voxels';
import type { Region } from '../imaging/frame';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import finishCode from './voxels-finish.wgsl?raw';
import scatterCode from './voxels-scatter.wgsl?raw';

/** WGSL has atomics for integers only. */
const BILINEAR_UNIT = 2 ** 15;
const SCATTER: PassSource = { label: 'voxels.scatter', code: scatterCode, constants: { BILINEAR_UNIT } };
const FINISH: PassSource = { label: 'voxels.finish', code: finishCode };

function scatter(gpu: Gpu, events: GpuEvents, edges: number[], bilinear: boolean, region: Region): GPUBuffer {
  const bins = edges.length - 1;
  const cells = gpu.zeros(4 * bins * region.width * region.height);
  const edgeBuffer = gpu.upload(Uint32Array.from(edges));
  const params = {
    bins,
    bilinear: Number(bilinear),
    span: events.last - events.first,
    corner: [region.left, region.top],
    size: [region.width, region.height],
  };
  for (const { store, start, count } of events.parts) {
    const shift = (store.origin - events.first) >>> 0;
    gpu.pass(SCATTER).run(count, { ...params, start, count, shift }, [store.buffer, edgeBuffer, cells]);
  }
  gpu.release(edgeBuffer);
  return cells;
}

/** The twin of events/voxels.ts. */
export function voxelise(gpu: Gpu, events: GpuEvents, spec: VoxelSpec, region: Region): GPUBuffer {
  const { first, last } = events;
  const count = spec.bins * region.width * region.height;
  if (first === last) return gpu.zeros(4 * count);
  // Times are whole, so rounding the float64 edges up keeps every event in its bin.
  const edges = binEdges(first, last, spec.bins).map((edge) => Math.ceil(edge - first));
  const bilinear = spec.rule === 'bilinear';
  const cells = scatter(gpu, events, edges, bilinear, region);
  const scale = bilinear ? spec.scale / BILINEAR_UNIT : spec.scale;
  gpu.pass(FINISH).run(count, { count, signOnly: Number(spec.rule === 'sign'), scale }, [cells]);
  return cells;
}

/** Each pixel's net polarity over the whole window, as i32. */
export function sumPolarities(gpu: Gpu, events: GpuEvents, region: Region): GPUBuffer {
  return scatter(gpu, events, [0, 2 ** 32 - 1], false, region);
}
