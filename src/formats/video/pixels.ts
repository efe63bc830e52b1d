/** From a decoded picture's planes to RGB. A browser would also map its tones and primaries, each in its own way. */
import { type Frame, pixelsOf, type Size } from '../../imaging/frame';
import { frameOfSamples } from '../image/samples';

export interface Planes extends Size {
  /** As WebCodecs names it. */
  format: string;
  bytes: Uint8Array<ArrayBuffer>;
  layout: PlaneLayout[];
}

export interface Coding {
  matrix?: string | null;
  fullRange?: boolean | null;
}

/** The shares of red and blue in luma. */
const WEIGHTS: Record<string, [number, number] | undefined> = {
  bt709: [0.2126, 0.0722],
  'bt2020-ncl': [0.2627, 0.0593],
};
/** Also for a file that names no matrix, as in ffmpeg and OpenCV. */
const BT_601 = [0.299, 0.114];

export function isKnownFormat(format: string | null): format is string {
  return /^(I4(20|22|44)A?(P1[02])?|NV12|(RGB|BGR)[AX])$/.test(format ?? '');
}

/** Rows for red, green and blue, each with the factors of the three planes and a constant, for a result from 0 to 1. */
function conversion({ matrix, fullRange }: Coding, bits: number): number[] {
  const step = 2 ** (bits - 8);
  const white = 2 ** bits - 1;
  if (matrix === 'rgb') return [0, 0, 1 / white, 0, 1 / white, 0, 0, 0, 0, 1 / white, 0, 0];
  const [black, luma, chroma] = fullRange ? [0, white, white] : [16 * step, 219 * step, 224 * step];
  const [red, blue] = WEIGHTS[matrix ?? ''] ?? BT_601;
  const green = 1 - red - blue;
  const [fromV, fromU] = [(2 - 2 * red) / chroma, (2 - 2 * blue) / chroma];
  return [
    [0, fromV],
    [(-blue * fromU) / green, (-red * fromV) / green],
    [fromU, 0],
  ].flatMap(([u, v]) => [1 / luma, u, v, -black / luma - 128 * step * (u + v)]);
}

type Row = Record<'y' | 'u' | 'v', Uint8Array | Uint16Array> & { shiftX: number; chromaStep: number };

/** Fixed point, with 21 bits after it: a sum of up to 1,023 levels fits. */
const ONE = 2 ** 21;

function levelOf(sum: number): number {
  const level = sum >> 21;
  return level < 0 ? 0 : level > 255 ? 255 : level;
}

/** One test finds that no colour needs clipping, as nearly none does. */
function pixelOf(red: number, green: number, blue: number): number {
  return (red | green | blue) >> 29 === 0
    ? (red >> 21) | ((green >> 13) & 0xff00) | ((blue >> 5) & 0xff0000) | (255 << 24)
    : levelOf(red) | (levelOf(green) << 8) | (levelOf(blue) << 16) | (255 << 24);
}

function convertRow({ y, u, v, shiftX, chromaStep }: Row, fixed: Int32Array, pixels: Int32Array): void {
  const [ry, ru, rv, r0, gy, gu, gv, g0, by, bu, bv, b0] = fixed;
  let [red, green, blue] = [0, 0, 0];
  for (let column = 0, at = 0; column < pixels.length; column++) {
    if ((column & shiftX) === 0) {
      red = (Math.imul(ru, u[at]) + Math.imul(rv, v[at]) + r0) | 0;
      green = (Math.imul(gu, u[at]) + Math.imul(gv, v[at]) + g0) | 0;
      blue = (Math.imul(bu, u[at]) + Math.imul(bv, v[at]) + b0) | 0;
      at += chromaStep;
    }
    const luma = y[column];
    pixels[column] = pixelOf(
      (Math.imul(ry, luma) + red) | 0,
      (Math.imul(gy, luma) + green) | 0,
      (Math.imul(by, luma) + blue) | 0,
    );
  }
}

function convertDeepRow({ y, u, v, shiftX, chromaStep }: Row, factors: number[], deep: Float32Array): void {
  for (let column = 0; 3 * column < deep.length; column++) {
    const at = (column >> shiftX) * chromaStep;
    for (let colour = 0, f = 0; colour < 3; colour++, f += 4) {
      const value = factors[f] * y[column] + factors[f + 1] * u[at] + factors[f + 2] * v[at] + factors[f + 3];
      deep[3 * column + colour] = Math.min(Math.max(value, 0), 1);
    }
  }
}

export function frameOfPlanes({ format, bytes, layout, width, height }: Planes, coding: Coding): Frame {
  if (/^(RGB|BGR)/.test(format))
    return frameOfSamples(bytes, { width, height, channels: 4, white: 255, isBgr: format.startsWith('BGR') });
  const bits = Number(/P(\d+)$/.exec(format)?.[1] ?? 8);
  const size = bits > 8 ? 2 : 1;
  const values = bits > 8 ? new Uint16Array(bytes.buffer) : bytes;
  const isPaired = format === 'NV12';
  const [luma, blue, red] = isPaired
    ? [layout[0], layout[1], { ...layout[1], offset: layout[1].offset + 1 }]
    : layout;
  const chromaStep = isPaired ? 2 : 1;
  const shiftX = Number(!format.startsWith('I444'));
  const shiftY = Number(isPaired || format.startsWith('I420'));
  const factors = conversion(coding, bits);
  const fixed = Int32Array.from(factors, (factor, index) =>
    Math.round(ONE * (255 * factor + (index % 4 === 3 ? 0.5 : 0))),
  );
  const frame = { width, height, rgba: new Uint8Array(4 * width * height) };
  const deep = bits > 8 ? new Float32Array(3 * width * height) : undefined;
  for (let row = 0; row < height; row++) {
    const [y, u, v] = [luma, blue, red].map(({ offset, stride }, plane) =>
      values.subarray((offset + (plane > 0 ? row >> shiftY : row) * stride) / size),
    );
    const samples = { y, u, v, shiftX, chromaStep };
    convertRow(samples, fixed, pixelsOf(frame).subarray(row * width, (row + 1) * width));
    if (deep) convertDeepRow(samples, factors, deep.subarray(3 * row * width, 3 * (row + 1) * width));
  }
  return deep ? { ...frame, deep } : frame;
}
