import { type Frame, pixelsOf } from '../imaging/frame';

export interface Scores {
  psnr: number;
  ssim: number;
  l1: number;
}

const IDENTICAL_PSNR = 100;
const WINDOW = 7;
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;
/** The sums of a and b, which share a word, of a² + b², and of ab. */
const MOMENTS = 3;

/** Moves the columns' sums down by a row. `shift` picks the colour. */
function slide(columns: Int32Array, [a, b, oldA, oldB]: Int32Array[], shift: number): void {
  for (let x = 0, at = 0; at < columns.length; x++, at += MOMENTS) {
    const u = (a[x] >> shift) & 255;
    const v = (b[x] >> shift) & 255;
    const oldU = (oldA[x] >> shift) & 255;
    const oldV = (oldB[x] >> shift) & 255;
    columns[at] += u - oldU + ((v - oldV) << 16);
    columns[at + 1] += u * u + v * v - oldU * oldU - oldV * oldV;
    columns[at + 2] += u * v - oldU * oldV;
  }
}

/** The sum over a row of windows. Both sides of each ratio are scaled, so that one division is enough. */
function rowSsim(columns: Int32Array, side: number): number {
  const n = side * side;
  const [c1, c2] = [C1 * n * n, C2 * n * Math.max(n - 1, 1)];
  const reach = (side - 1) * MOMENTS;
  let sums = 0;
  let powers = 0;
  let products = 0;
  let total = 0;
  for (let x = 0; x < columns.length; x += MOMENTS) {
    sums = (sums + columns[x]) | 0;
    powers = (powers + columns[x + 1]) | 0;
    products = (products + columns[x + 2]) | 0;
    if (x < reach) continue;
    const a = sums & 0xffff;
    const b = sums >> 16;
    const squares = a * a + b * b;
    total +=
      ((2 * a * b + c1) * (2 * (n * products - a * b) + c2)) / ((squares + c1) * (n * powers - squares + c2));
    sums = (sums - columns[x - reach]) | 0;
    powers = (powers - columns[x - reach + 1]) | 0;
    products = (products - columns[x - reach + 2]) | 0;
  }
  return total;
}

function channelSsim(a: Frame, b: Frame, channel: number, side: number): number {
  const { width, height } = a;
  const columns = new Int32Array(width * MOMENTS);
  const pictures = [pixelsOf(a), pixelsOf(b)];
  const above = new Int32Array(width);
  const rowsAt = (y: number): Int32Array[] =>
    pictures.map((pixels) => (y < 0 ? above : pixels.subarray(y * width, (y + 1) * width)));
  let total = 0;
  for (let y = 0; y < height; y++) {
    slide(columns, [...rowsAt(y), ...rowsAt(y - side)], 8 * channel);
    if (y >= side - 1) total += rowSsim(columns, side);
  }
  return total / ((width - side + 1) * (height - side + 1));
}

export function pixelScores(output: Frame, reference: Frame): Omit<Scores, 'ssim'> {
  let absolute = 0;
  let squared = 0;
  const [a, b] = [pixelsOf(output), pixelsOf(reference)];
  for (let i = 0; i < a.length; i++) {
    const u = a[i];
    const v = b[i];
    const red = (u & 255) - (v & 255);
    const green = ((u >> 8) & 255) - ((v >> 8) & 255);
    const blue = ((u >> 16) & 255) - ((v >> 16) & 255);
    absolute += Math.abs(red) + Math.abs(green) + Math.abs(blue);
    squared += red * red + green * green + blue * blue;
  }
  const values = output.width * output.height * 3;
  const psnr = squared === 0 ? IDENTICAL_PSNR : -10 * Math.log10(squared / values / 255 ** 2);
  return { psnr, l1: absolute / values / 255 };
}

/** scikit-image's, with a 7 × 7 uniform window. */
export function ssimOf(output: Frame, reference: Frame): number {
  const shortest = Math.min(output.width, output.height, WINDOW);
  const side = shortest % 2 === 1 ? shortest : shortest - 1;
  return [0, 1, 2].reduce((sum, c) => sum + channelSsim(output, reference, c, side), 0) / 3;
}

/** As the SEE Challenge scores 8-bit files. */
export function score(output: Frame, reference: Frame): Scores {
  const { psnr, l1 } = pixelScores(output, reference);
  return { psnr, ssim: ssimOf(output, reference), l1 };
}
