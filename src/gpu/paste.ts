import type { Size } from '../imaging/frame';
import type { Tile } from '../imaging/tiles';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import code from './paste.wgsl?raw';

const PASTE: PassSource = { label: 'paste', code };

/** The twin of `pasteTile` in imaging/tiles.ts. */
export function pasteTile(gpu: Gpu, from: GPUBuffer, tile: Tile, to: GPUBuffer, size: Size): void {
  const { padded, kept } = tile;
  const params = {
    paddedCorner: [padded.left, padded.top],
    paddedSize: [padded.width, padded.height],
    keptCorner: [kept.left, kept.top],
    keptSize: [kept.width, kept.height],
    frameSize: [size.width, size.height],
  };
  gpu.pass(PASTE).run(kept.width * kept.height, params, [from, to]);
}
