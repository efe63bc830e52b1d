/** Pictures and counts that help to judge a frame. */
import { blankFrame, type Frame, type Region, type Size } from './frame';

type Colour = readonly [number, number, number];

const BRIGHTER: Colour = [255, 170, 40];
const DARKER: Colour = [70, 165, 255];
export const CLIPPED_WHITE: Colour = [255, 40, 90];
export const CLIPPED_BLACK: Colour = [0, 200, 255];
/** Its lightness rises evenly, so it reads in grey and under colour-vision deficiencies too. */
export const HEAT: Colour[] = [
  [0, 0, 0],
  [70, 20, 110],
  [185, 55, 85],
  [250, 145, 20],
  [255, 255, 190],
];
export const SIGNED: Colour[] = [DARKER, [0, 0, 0], BRIGHTER];

/** `shareAt` runs from 0 to 1 along the colours; beyond that it is clipped. */
function paint(size: Size, colours: Colour[], shareAt: (pixel: number) => number): Frame {
  const frame = blankFrame(size);
  const last = colours.length - 1;
  for (let pixel = 0; pixel < size.width * size.height; pixel++) {
    const place = Math.min(Math.max(shareAt(pixel), 0), 1) * last;
    const low = Math.min(Math.floor(place), last - 1);
    for (let c = 0; c < 3; c++) {
      frame.rgba[4 * pixel + c] =
        colours[low][c] + (colours[low + 1][c] - colours[low][c]) * (place - low) + 0.5;
    }
  }
  return frame;
}

export function heatMap(values: Float32Array, size: Size, top: number): Frame {
  return paint(size, HEAT, (pixel) => values[pixel] / top);
}

export function signedMap(values: Float32Array, size: Size, top: number): Frame {
  return paint(size, SIGNED, (pixel) => 0.5 + values[pixel] / top / 2);
}

/** Each pixel's mean over its colours of a − b, or of its magnitude, in 8-bit levels. */
export function errorsOf(a: Frame, b: Frame, kind: 'absolute' | 'signed'): Float32Array<ArrayBuffer> {
  const errors = new Float32Array(a.width * a.height);
  for (let pixel = 0; pixel < errors.length; pixel++) {
    let sum = 0;
    for (let i = 4 * pixel; i < 4 * pixel + 3; i++) {
      sum += kind === 'absolute' ? Math.abs(a.rgba[i] - b.rgba[i]) : a.rgba[i] - b.rgba[i];
    }
    errors[pixel] = sum / 3;
  }
  return errors;
}

/** Transparent, except where any colour is 255 or all are 0. */
export function clippingOf({ width, height, rgba }: Frame): Frame {
  const marks = new Uint8Array(rgba.length);
  for (let i = 0; i < rgba.length; i += 4) {
    const brightest = Math.max(rgba[i], rgba[i + 1], rgba[i + 2]);
    if (brightest % 255 !== 0) continue;
    marks.set(brightest === 0 ? CLIPPED_BLACK : CLIPPED_WHITE, i);
    marks[i + 3] = 255;
  }
  return { width, height, rgba: marks };
}

/** The counts of each level, for red, green and blue. */
export function histogramsOf({ rgba }: Frame): Uint32Array[] {
  return [0, 1, 2].map((colour) => {
    const counts = new Uint32Array(256);
    for (let i = colour; i < rgba.length; i += 4) counts[rgba[i]]++;
    return counts;
  });
}

/** The part of the region that lies in the frame, if any. */
export function regionWithin(region: Region | undefined, size: Size): Region | undefined {
  if (!region || region.left >= size.width || region.top >= size.height) return undefined;
  const { left, top } = region;
  return {
    left,
    top,
    width: Math.min(region.width, size.width - left),
    height: Math.min(region.height, size.height - top),
  };
}

export function cropFrame(frame: Frame, { left, top, width, height }: Region): Frame {
  const crop = blankFrame({ width, height });
  for (let y = 0; y < height; y++) {
    const start = 4 * ((top + y) * frame.width + left);
    crop.rgba.set(frame.rgba.subarray(start, start + 4 * width), 4 * y * width);
  }
  return crop;
}

export function scaleRegion(region: Region | undefined, factor: number): Region | undefined {
  if (!region) return undefined;
  const [left, top, width, height] = [region.left, region.top, region.width, region.height].map((length) =>
    Math.round(length * factor),
  );
  return { left, top, width: Math.max(width, 1), height: Math.max(height, 1) };
}
