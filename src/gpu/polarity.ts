import { POLARITY_PALETTE, STRONGEST } from '../events/picture';
import { type Size, wholeOf } from '../imaging/frame';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import code from './polarity.wgsl?raw';
import { sumPolarities } from './voxels';

const POLARITY: PassSource = { label: 'polarity', code, constants: { STRONGEST } };

/** The twin of events/picture.ts. Gives RGBA pixels. */
export function drawPolarity(gpu: Gpu, events: GpuEvents, size: Size): GPUBuffer {
  const area = size.width * size.height;
  const pixels = sumPolarities(gpu, events, wholeOf(size));
  const palette = gpu.upload(POLARITY_PALETTE);
  gpu.pass(POLARITY).run(area, { area }, [palette, pixels]);
  gpu.release(palette);
  return pixels;
}
