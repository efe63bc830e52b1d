import type { Frame } from '../imaging/frame';

const BLOCK = 16;

/** The mean of output − reference in each block of 16 × 16 pixels, in 8-bit levels. */
export function blockErrors(output: Frame, reference: Frame): Float64Array {
  const { width, height } = output;
  const columns = Math.ceil(width / BLOCK);
  const sums = new Float64Array(columns * Math.ceil(height / BLOCK));
  const counts = new Float64Array(sums.length);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i += 4) {
      const block = Math.floor(y / BLOCK) * columns + Math.floor(x / BLOCK);
      for (let c = i; c < i + 3; c++) sums[block] += output.rgba[c] - reference.rgba[c];
      counts[block] += 3;
    }
  }
  return sums.map((sum, block) => sum / counts[block]);
}

/** How far local brightness jumps between two frames, beyond the reference's own change. */
export function flickerBetween(earlier: Float64Array, later: Float64Array): number | undefined {
  if (earlier.length !== later.length) return undefined;
  return later.reduce((sum, error, block) => sum + Math.abs(error - earlier[block]), 0) / later.length;
}
