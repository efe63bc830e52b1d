import { mirror, type Size } from './frame';
import { filledPart, type Tile } from './tiles';

/** A way of flipping a tile, and then of swapping its axes. Its padding stays below and to the right. */
export interface View {
  flipX: boolean;
  flipY: boolean;
  swaps: boolean;
}

/** A recipe takes the first 1, 4 or 8. */
export const VIEWS: View[] = Array.from({ length: 8 }, (_, bits) => ({
  flipX: (bits & 1) > 0,
  flipY: (bits & 2) > 0,
  swaps: (bits & 4) > 0,
}));
export const VIEW_COUNTS = [1, 4, 8] as const;

export function sizeInView({ width, height }: Size, { swaps }: View): Size {
  return swaps ? { width: height, height: width } : { width, height };
}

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

export function changesNothing({ flipX, flipY, swaps, scale, offset }: Mapping): boolean {
  return !flipX && !flipY && !swaps && scale === 1 && offset === 0;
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
  const [down, across] = viewing.swaps ? [1, height] : [width, 1];
  const columns = Int32Array.from({ length: seen.width }, (_, x) =>
    flipped(mirror(x, filled.width), filled.width, viewing.flipX),
  );
  const { scale, offset } = viewing;
  for (let plane = 0; plane < from.length; plane += width * height) {
    for (let y = 0; y < seen.height; y++) {
      const row = plane + flipped(mirror(y, filled.height), filled.height, viewing.flipY) * width;
      for (let x = 0; x < seen.width; x++) {
        // Grids are mostly zeros, and skipping those spares the scattered writes of a turned view.
        const value = from[row + columns[x]] * scale + offset;
        if (value !== 0) to[plane + y * down + x * across] = value;
      }
    }
  }
  return to;
}

/** Turns a network's result back, and puts its kept part into the frame's three planes. */
export function blendTile(
  from: Float32Array,
  tile: Tile,
  to: Float32Array,
  size: Size,
  blending: Blending,
): void {
  const { padded, kept } = tile;
  const filled = filledPart(tile, size);
  const [down, across] = blending.swaps ? [1, padded.height] : [padded.width, 1];
  for (let colour = 0; colour < 3; colour++) {
    for (let y = kept.top; y < kept.top + kept.height; y++) {
      const row =
        colour * padded.height * padded.width + flipped(y - padded.top, filled.height, blending.flipY) * down;
      for (
        let x = kept.left, i = (colour * size.height + y) * size.width + x;
        x < kept.left + kept.width;
        x++, i++
      ) {
        const value =
          from[row + flipped(x - padded.left, filled.width, blending.flipX) * across] * blending.scale +
          blending.offset;
        to[i] = blending.adds ? to[i] + value : value;
      }
    }
  }
}
