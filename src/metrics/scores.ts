import type { Frame } from '../imaging/frame';

export interface Scores {
  psnr: number;
  ssim: number;
  l1: number;
}

const IDENTICAL_PSNR = 100;
const WINDOW = 7;
const C1 = (0.01 * 255) ** 2;
const C2 = (0.03 * 255) ** 2;
/** The sums of a, b, a² + b² and ab. */
const MOMENTS = 4;

function channelSsim(a: Frame, b: Frame, channel: number, side: number): number {
  const { width, height } = a;
  const n = side * side;
  const unbiased = n > 1 ? n / (n - 1) : 0;
  const columns = new Float64Array(width * MOMENTS);
  const addRow = (y: number, sign: number): void => {
    for (let x = 0, i = y * width * 4 + channel; x < columns.length; x += MOMENTS, i += 4) {
      const u = a.rgba[i];
      const v = b.rgba[i];
      columns[x] += sign * u;
      columns[x + 1] += sign * v;
      columns[x + 2] += sign * (u * u + v * v);
      columns[x + 3] += sign * u * v;
    }
  };
  const sums = new Float64Array(MOMENTS);
  let total = 0;
  for (let y = 0; y < height; y++) {
    addRow(y, 1);
    if (y >= side) addRow(y - side, -1);
    if (y < side - 1) continue;
    sums.fill(0);
    for (let x = 0; x < width; x++) {
      for (let m = 0; m < MOMENTS; m++) {
        sums[m] += columns[x * MOMENTS + m] - (x >= side ? columns[(x - side) * MOMENTS + m] : 0);
      }
      if (x < side - 1) continue;
      const product = (sums[0] * sums[1]) / (n * n);
      const squares = (sums[0] * sums[0] + sums[1] * sums[1]) / (n * n);
      const variances = unbiased * (sums[2] / n - squares);
      const covariance = unbiased * (sums[3] / n - product);
      total += ((2 * product + C1) * (2 * covariance + C2)) / ((squares + C1) * (variances + C2));
    }
  }
  return total / ((width - side + 1) * (height - side + 1));
}

/** As the SEE Challenge scores 8-bit files: SSIM is scikit-image's, with a 7 × 7 uniform window. */
export function score(output: Frame, reference: Frame): Scores {
  let absolute = 0;
  let squared = 0;
  for (let i = 0; i < output.rgba.length; i++) {
    const error = output.rgba[i] - reference.rgba[i];
    absolute += Math.abs(error);
    squared += error * error;
  }
  const values = output.width * output.height * 3;
  const shortest = Math.min(output.width, output.height, WINDOW);
  const side = shortest % 2 === 1 ? shortest : shortest - 1;
  return {
    psnr: squared === 0 ? IDENTICAL_PSNR : -10 * Math.log10(squared / values / 255 ** 2),
    ssim: [0, 1, 2].reduce((sum, c) => sum + channelSsim(output, reference, c, side), 0) / 3,
    l1: absolute / values / 255,
  };
}
