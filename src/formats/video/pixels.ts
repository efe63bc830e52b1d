/** From a decoded picture's planes to RGB. A browser would also map its tones and primaries, each in its own way. */
import { blankFrame, type Frame, type Size } from '../../imaging/frame';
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
  const [ry, ru, rv, r0, gy, gu, gv, g0, by, bu, bv, b0] = conversion(coding, bits);
  const frame = blankFrame({ width, height });
  const rgba = new Uint8ClampedArray(frame.rgba.buffer);
  const deep = bits > 8 ? new Float32Array(3 * width * height) : undefined;
  for (let row = 0, pixel = 0; row < height; row++) {
    const yAt = (luma.offset + row * luma.stride) / size;
    const uAt = (blue.offset + (row >> shiftY) * blue.stride) / size;
    const vAt = (red.offset + (row >> shiftY) * red.stride) / size;
    for (let column = 0; column < width; column++, pixel++) {
      const y = values[yAt + column];
      const u = values[uAt + (column >> shiftX) * chromaStep];
      const v = values[vAt + (column >> shiftX) * chromaStep];
      const r = ry * y + ru * u + rv * v + r0;
      const g = gy * y + gu * u + gv * v + g0;
      const b = by * y + bu * u + bv * v + b0;
      rgba[4 * pixel] = 255 * r;
      rgba[4 * pixel + 1] = 255 * g;
      rgba[4 * pixel + 2] = 255 * b;
      if (!deep) continue;
      deep[3 * pixel] = Math.min(Math.max(r, 0), 1);
      deep[3 * pixel + 1] = Math.min(Math.max(g, 0), 1);
      deep[3 * pixel + 2] = Math.min(Math.max(b, 0), 1);
    }
  }
  return deep ? { ...frame, deep } : frame;
}
