import { type Frame, pixelsOf } from '../imaging/frame';

const BLOCK = 16;

function sumOf(pixels: Int32Array, start: number, length: number): number {
  let sum = 0;
  for (let i = start; i < start + length; i++)
    sum += (pixels[i] & 255) + ((pixels[i] >> 8) & 255) + ((pixels[i] >> 16) & 255);
  return sum;
}

/** The mean of output − reference in each block of 16 × 16 pixels, in 8-bit levels. */
export function blockErrors(output: Frame, reference: Frame): Float64Array {
  const { width, height } = output;
  const columns = Math.ceil(width / BLOCK);
  const sums = new Float64Array(columns * Math.ceil(height / BLOCK));
  const counts = new Float64Array(sums.length);
  const [a, b] = [pixelsOf(output), pixelsOf(reference)];
  for (let y = 0; y < height; y++) {
    for (let left = 0; left < width; left += BLOCK) {
      const block = Math.floor(y / BLOCK) * columns + left / BLOCK;
      const length = Math.min(BLOCK, width - left);
      sums[block] += sumOf(a, y * width + left, length) - sumOf(b, y * width + left, length);
      counts[block] += 3 * length;
    }
  }
  return sums.map((sum, block) => sum / counts[block]);
}

/** How far local brightness jumps between two frames, beyond the reference's own change. */
export function flickerBetween(earlier: Float64Array, later: Float64Array): number | undefined {
  if (earlier.length !== later.length) return undefined;
  return later.reduce((sum, error, block) => sum + Math.abs(error - earlier[block]), 0) / later.length;
}
