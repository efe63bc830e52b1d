import type { Region, Size } from './frame';

/** A network runs on `padded`; its result is kept for `kept`. Both are in the frame's pixels. */
export interface Tile {
  padded: Region;
  kept: Region;
}

/** A 64-bin grid of this many pixels just fits WebGPU's smallest allowed binding, 128 MiB. */
export const TILE_AREA = 2 ** 19;

const SHORTEST_STEP = 64;

function roundUp(length: number, multiple: number): number {
  return Math.ceil(length / multiple) * multiple;
}

export function paddedWhole({ width, height }: Size, multiple: number): Region {
  return { left: 0, top: 0, width: roundUp(width, multiple), height: roundUp(height, multiple) };
}

interface Span {
  start: number;
  length: number;
  keptStart: number;
  keptLength: number;
}

function spans(length: number, count: number, multiple: number, margin: number): Span[] {
  const end = roundUp(length, multiple);
  const step = roundUp(end / count, multiple);
  return Array.from({ length: Math.ceil(length / step) }, (_, index) => {
    const keptStart = index * step;
    const start = Math.max(keptStart - margin, 0);
    return {
      start,
      length: Math.min(keptStart + step + margin, end) - start,
      keptStart,
      keptLength: Math.min(step, length - keptStart),
    };
  });
}

function crossed(rows: Span[], columns: Span[]): Tile[] {
  return rows.flatMap((y) =>
    columns.map((x) => ({
      padded: { left: x.start, top: y.start, width: x.length, height: y.length },
      kept: { left: x.keptStart, top: y.keptStart, width: x.keptLength, height: y.keptLength },
    })),
  );
}

/** Covers a frame with tiles that overlap by `margin`, wasting the least on that. Without a margin there is one tile. */
export function tilesOf(
  size: Size,
  multiple: number,
  margin: number | undefined,
  mostPixels = TILE_AREA,
): Tile[] {
  const padded = paddedWhole(size, multiple);
  const whole = [{ padded, kept: { ...padded, width: size.width, height: size.height } }];
  if (margin === undefined || padded.width * padded.height <= mostPixels) return whole;
  const splits = (length: number): { all: Span[]; longest: number; total: number }[] =>
    Array.from({ length: Math.ceil(length / SHORTEST_STEP) }, (_, index) => {
      const all = spans(length, index + 1, multiple, roundUp(margin, multiple));
      const lengths = all.map((span) => span.length);
      return { all, longest: Math.max(...lengths), total: lengths.reduce((sum, each) => sum + each) };
    });
  const columnSplits = splits(size.width);
  const [best] = splits(size.height)
    .flatMap((rows) => columnSplits.map((columns) => ({ rows, columns, area: rows.total * columns.total })))
    .filter(({ rows, columns }) => rows.longest * columns.longest <= mostPixels)
    .sort((a, b) => a.area - b.area);
  return best ? crossed(best.rows.all, best.columns.all) : whole;
}

/** An eighth of a tile overlaps on each side. Starts are even, which keeps a Bayer pattern's phase. */
function fixedSpans(length: number, tileLength: number): Span[] {
  const margin = Math.floor(tileLength / 8);
  const step = (tileLength - 2 * margin) & ~1;
  const count = Math.max(Math.ceil((length - tileLength) / step), 0) + 1;
  return Array.from({ length: count }, (_, index) => {
    const start = index * step;
    const keptStart = index === 0 ? 0 : start + margin;
    const keptEnd = index === count - 1 ? length : start + step + margin;
    return { start, length: tileLength, keptStart, keptLength: keptEnd - keptStart };
  });
}

/** For a network that takes one size only. A smaller frame is padded to it. */
export function fixedTiles(size: Size, tile: Size): Tile[] {
  return crossed(fixedSpans(size.height, tile.height), fixedSpans(size.width, tile.width));
}

/** The size of a tile without its padding. */
export function filledPart({ padded }: Tile, { width, height }: Size): Size {
  return {
    width: Math.min(padded.width, width - padded.left),
    height: Math.min(padded.height, height - padded.top),
  };
}

/** Copies the kept part of a tile's planes into the planes of the whole frame. */
export function pasteTile(from: Float32Array, tile: Tile, to: Float32Array, size: Size): void {
  const { padded, kept } = tile;
  const channels = to.length / (size.width * size.height);
  for (let channel = 0; channel < channels; channel++) {
    for (let y = kept.top; y < kept.top + kept.height; y++) {
      const row = channel * padded.height + y - padded.top;
      const start = row * padded.width + kept.left - padded.left;
      const target = (channel * size.height + y) * size.width + kept.left;
      to.set(from.subarray(start, start + kept.width), target);
    }
  }
}

/** A region of a whole frame's planes, with zeros where it leaves the frame. */
export function cutRegion(from: Float32Array, size: Size, region: Region): Float32Array<ArrayBuffer> {
  const channels = from.length / (size.width * size.height);
  const filled = filledPart({ padded: region, kept: region }, size);
  const to = new Float32Array(channels * region.width * region.height);
  for (let channel = 0; channel < channels; channel++) {
    for (let y = 0; y < filled.height; y++) {
      const start = (channel * size.height + region.top + y) * size.width + region.left;
      to.set(from.subarray(start, start + filled.width), (channel * region.height + y) * region.width);
    }
  }
  return to;
}
