export interface Size {
  width: number;
  height: number;
}

/** A rectangle of pixels. It may reach past a frame's right and bottom edges, as padding. */
export interface Region extends Size {
  left: number;
  top: number;
}

export interface Frame extends Size {
  /** Opaque, row by row. */
  rgba: Uint8Array<ArrayBuffer>;
  /** Interleaved RGB from 0 to 1, for a source with more than 8 bits. Networks get these. */
  deep?: Float32Array;
}

export function wholeOf({ width, height }: Size): Region {
  return { left: 0, top: 0, width, height };
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function describeSize({ width, height }: Size): string {
  return `${width}×${height}`;
}

export function blankFrame({ width, height }: Size): Frame {
  return { width, height, rgba: new Uint8Array(width * height * 4).fill(255) };
}

/** A word a pixel, with red lowest. One read instead of three makes a loop about twice as fast. */
export function pixelsOf({ rgba }: Frame): Int32Array {
  return new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
}

export function bytesOf(frame: Frame): number {
  return frame.rgba.byteLength + (frame.deep?.byteLength ?? 0);
}

/** Reflects an index into [0, length), without repeating the edge. */
export function mirror(index: number, length: number): number {
  if (index >= 0 && index < length) return index;
  const period = Math.max(2 * length - 2, 1);
  const folded = Math.abs(index) % period;
  return folded < length ? folded : period - folded;
}

/** The plain mean of the sRGB values, from 0 to 1: the challenge's B. */
export function meanOf(frame: Frame): number {
  const pixels = pixelsOf(frame);
  let sum = 0;
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    sum += (pixel & 255) + ((pixel >> 8) & 255) + ((pixel >> 16) & 255);
  }
  return sum / (pixels.length * 3 * 255);
}

/** Called for each row, it is compiled well within one frame. A loop over a whole large frame is not. */
function splitRow(pixels: Int32Array, columns: Int32Array, planes: Float32Array, area: number): void {
  for (let x = 0; x < columns.length; x++) {
    const pixel = pixels[columns[x]];
    planes[x] = (pixel & 255) / 255;
    planes[area + x] = ((pixel >> 8) & 255) / 255;
    planes[2 * area + x] = ((pixel >> 16) & 255) / 255;
  }
}

function splitDeepRow(deep: Float32Array, columns: Int32Array, planes: Float32Array, area: number): void {
  for (let x = 0; x < columns.length; x++)
    for (let channel = 0; channel < 3; channel++) planes[channel * area + x] = deep[3 * columns[x] + channel];
}

/** Three planes of values from 0 to 1, mirrored where the region leaves the frame. */
export function planesOf(
  frame: Frame,
  region: Region,
  planes = new Float32Array(3 * region.width * region.height),
): Float32Array<ArrayBuffer> {
  const area = region.width * region.height;
  const [pixels, deep] = [pixelsOf(frame), frame.deep];
  const columns = Int32Array.from({ length: region.width }, (_, x) => mirror(region.left + x, frame.width));
  for (let y = 0; y < region.height; y++) {
    const row = mirror(region.top + y, frame.height) * frame.width;
    const rest = planes.subarray(y * region.width);
    if (deep) splitDeepRow(deep.subarray(3 * row), columns, rest, area);
    else splitRow(pixels.subarray(row), columns, rest, area);
  }
  return planes;
}

export function rgbOf({ rgba }: Frame): Uint8Array<ArrayBuffer> {
  const rgb = new Uint8Array(rgba.length * 0.75);
  for (let from = 0, to = 0; from < rgba.length; from += 4, to += 3) {
    rgb[to] = rgba[from];
    rgb[to + 1] = rgba[from + 1];
    rgb[to + 2] = rgba[from + 2];
  }
  return rgb;
}
