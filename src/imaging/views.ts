import { mirror, type Size } from './frame';
import { filledPart, type Tile } from './tiles';

/** A way of flipping a tile. Its padding stays below and to the right. */
export interface View {
  flipX: boolean;
  flipY: boolean;
}

export const VIEWS: View[] = [false, true].flatMap((flipY) =>
  [false, true].map((flipX) => ({ flipX, flipY })),
);

/** A view, with each value times `scale` plus `offset`. */
export interface Mapping extends View {
  scale: number;
  offset: number;
}

export interface Viewing extends Mapping {
  /** Otherwise the padding is zeros. */
  mirrorsPadding: boolean;
}

export interface Blending extends Mapping {
  /** Otherwise it replaces what is there. */
  adds: boolean;
}

export function changesNothing({ flipX, flipY, scale, offset }: Mapping): boolean {
  return !flipX && !flipY && scale === 1 && offset === 0;
}

function flipped(index: number, length: number, flips: boolean): number {
  return flips ? length - 1 - index : index;
}

/** A tile's planes as a network is to see them. */
export function viewTile(
  from: Float32Array,
  tile: Tile,
  size: Size,
  viewing: Viewing,
): Float32Array<ArrayBuffer> {
  const { width, height } = tile.padded;
  const filled = filledPart(tile, size);
  const seen = viewing.mirrorsPadding ? tile.padded : filled;
  const to = new Float32Array(from.length);
  for (let plane = 0; plane < from.length; plane += width * height) {
    for (let y = 0; y < seen.height; y++) {
      const row = plane + flipped(mirror(y, filled.height), filled.height, viewing.flipY) * width;
      for (let x = 0; x < seen.width; x++) {
        const value = from[row + flipped(mirror(x, filled.width), filled.width, viewing.flipX)];
        to[plane + y * width + x] = value * viewing.scale + viewing.offset;
      }
    }
  }
  return to;
}

/** Flips a network's result back, and puts its kept part into the frame's three planes. */
export function blendTile(
  from: Float32Array,
  tile: Tile,
  to: Float32Array,
  size: Size,
  blending: Blending,
): void {
  const { padded, kept } = tile;
  const filled = filledPart(tile, size);
  for (let colour = 0; colour < 3; colour++) {
    for (let y = kept.top; y < kept.top + kept.height; y++) {
      const row =
        (colour * padded.height + flipped(y - padded.top, filled.height, blending.flipY)) * padded.width;
      for (
        let x = kept.left, i = (colour * size.height + y) * size.width + x;
        x < kept.left + kept.width;
        x++, i++
      ) {
        const value =
          from[row + flipped(x - padded.left, filled.width, blending.flipX)] * blending.scale +
          blending.offset;
        to[i] = blending.adds ? to[i] + value : value;
      }
    }
  }
}
