import { STEPS_PER_BIN } from '../events/anchored';
import type { Events } from '../events/events';
import { channelsOf } from '../events/voxels';
import { type Frame, type Size, sameSize } from '../imaging/frame';
import { hash } from '../imaging/random';
import { reduce, scaleSize } from '../imaging/resample';
import { fixedTiles, paddedWhole, TILE_AREA, type Tile, tilesOf } from '../imaging/tiles';
import type { Manifest } from '../models/manifest';
import { imageValues } from '../models/values';

/** A phone's photo. */
const MOST_PIXELS = 12_600_000;
/** A larger frame saves memory at the cost of time: its tiles are smaller, and nothing made from it is kept. */
export const MOST_PIXELS_KEPT = 4_200_000;
/** With a wider margin, such a tile would be mostly overlap. */
const SMALL_TILE = { area: 340_000, widestMargin: 64 };
/** The largest texture that every WebGPU device offers. */
const LONGEST_SIDE = 8192;
const SMALLEST_SCALE = 0.001;

function widestOf({ events, frames, widestTensor }: Manifest): number {
  // The GPU sums an exposure's steps in planes of their own.
  return Math.max(
    events ? channelsOf(events) : 0,
    STEPS_PER_BIN * (events?.exposure?.bins ?? 0),
    3 * imageValues(frames).length,
    widestTensor,
  );
}

/** Tiles compute their overlap twice, so a frame stays whole while no tensor passes `largestUntiled`. */
export function tilesFor(size: Size, manifest: Manifest, largestUntiled: number): Tile[] {
  const { fixedSize, sizeMultiple, tileMargin } = manifest;
  if (fixedSize) return fixedTiles(size, fixedSize);
  const { width, height } = paddedWhole(size, sizeMultiple);
  const fits = width * height * widestOf(manifest) <= largestUntiled;
  const isSmall = width * height > MOST_PIXELS_KEPT && (tileMargin ?? 0) <= SMALL_TILE.widestMargin;
  return tilesOf(size, sizeMultiple, fits ? undefined : tileMargin, isSmall ? SMALL_TILE.area : TILE_AREA);
}

/** The size at which a frame is restored: its own, unless memory or the GPU's buffers forbid it. */
export function workingSize(size: Size, manifest: Manifest, largestTensor: number): Size {
  const isOnePiece = manifest.stages.length > 0 && manifest.tileMargin === undefined && !manifest.fixedSize;
  const channels = isOnePiece ? widestOf(manifest) : 3;
  const pixels = Math.min(MOST_PIXELS, largestTensor / channels);
  let scale = Math.min(
    1,
    Math.sqrt(pixels / size.width / size.height),
    LONGEST_SIDE / Math.max(size.width, size.height),
  );
  const paddedArea = (): number => {
    const { width, height } = paddedWhole(scaleSize(size, scale), manifest.sizeMultiple);
    return width * height;
  };
  while (paddedArea() * channels > largestTensor && scale > SMALLEST_SCALE) scale *= 0.99;
  return scaleSize(size, scale);
}

/** A frame is also its neighbours' input, and is reduced once for all of them. */
const reduced = new WeakMap<Frame, Frame>();

export function fitFrame(frame: Frame, size: Size): Frame {
  if (sameSize(frame, size)) return frame;
  const known = reduced.get(frame);
  const fitted = known && sameSize(known, size) ? known : reduce(frame, size);
  reduced.set(frame, fitted);
  return fitted;
}

/** A smaller sensor would have fewer events, not more in each pixel, so they are thinned too. */
export function fitEvents(events: Events, from: Size, to: Size): Events {
  if (sameSize(from, to)) return events;
  const share = (to.width * to.height) / (from.width * from.height);
  const isKept = (_: number, index: number): boolean => hash(index) < share * 2 ** 32;
  return {
    t: events.t.filter(isKept),
    x: events.x.filter(isKept).map((x) => (x * to.width) / from.width),
    y: events.y.filter(isKept).map((y) => (y * to.height) / from.height),
    p: events.p.filter(isKept),
  };
}
