import { POLARITY_PALETTE, STRONGEST } from '../events/picture';
import type { Size } from '../imaging/frame';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import code from './polarity.wgsl?raw';

export const POLARITY: PassSource = { label: 'polarity', code, constants: { STRONGEST } };

/** The twin of `drawNet` in events/picture.ts. Net polarities, as i32, become RGBA pixels in place. */
export function colourPolarities(gpu: Gpu, sums: GPUBuffer, { width, height }: Size): void {
  const palette = gpu.upload(POLARITY_PALETTE);
  gpu.pass(POLARITY).run(width * height, { area: width * height }, [palette, sums]);
  gpu.release(palette);
}
