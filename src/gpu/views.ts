import type { Size } from '../imaging/frame';
import { filledPart, type Tile } from '../imaging/tiles';
import type { Blending, Mapping, Viewing } from '../imaging/views';
import blendCode from './blend-tile.wgsl?raw';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import viewCode from './view-tile.wgsl?raw';
import sharedCode from './views.wgsl?raw';

const VIEW: PassSource = { label: 'view-tile', code: sharedCode + viewCode };
export const BLEND: PassSource = { label: 'blend-tile', code: sharedCode + blendCode };

function paramsOf(tile: Tile, size: Size, { flipX, flipY, swaps, scale, offset }: Mapping): object {
  const { padded, kept } = tile;
  const pair = ({ width, height }: Size): number[] => [width, height];
  return {
    paddedCorner: [padded.left, padded.top],
    paddedSize: pair(padded),
    filledSize: pair(filledPart(tile, size)),
    keptCorner: [kept.left, kept.top],
    keptSize: pair(kept),
    frameSize: pair(size),
    flips: [Number(flipX), Number(flipY)],
    swaps: Number(swaps),
    scale,
    offset,
  };
}

/** The twin of `viewTile` in imaging/views.ts, for `count` values. */
export function viewTile(
  gpu: Gpu,
  from: GPUBuffer,
  count: number,
  tile: Tile,
  size: Size,
  viewing: Viewing,
): GPUBuffer {
  const to = gpu.acquire(4 * count);
  gpu
    .pass(VIEW)
    .run(count, { ...paramsOf(tile, size, viewing), count, option: Number(viewing.mirrorsPadding) }, [
      from,
      to,
    ]);
  return to;
}

/** The twin of `blendTile` in imaging/views.ts. */
export function blendTile(
  gpu: Gpu,
  from: GPUBuffer,
  tile: Tile,
  to: GPUBuffer,
  size: Size,
  blending: Blending,
): void {
  const count = 3 * tile.kept.width * tile.kept.height;
  gpu
    .pass(BLEND)
    .run(count, { ...paramsOf(tile, size, blending), count, option: Number(blending.adds) }, [from, to]);
}
