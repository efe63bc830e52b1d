import type { Frame, Size } from '../../imaging/frame';
import { frameOfSamples } from './samples';

/** Each colour is the mean of its samples in the 3 × 3 pixels around. `pattern` names the top left four, as "rggb". */
export function demosaic(mosaic: ArrayLike<number>, size: Size, pattern: string, white: number): Frame {
  const { width, height } = size;
  const colours = Array.from(pattern, (letter) => 'rgb'.indexOf(letter));
  const colourAt = (x: number, y: number): number => colours[2 * (y & 1) + (x & 1)];
  const samples = new Int32Array(3 * width * height).map((_, i) => {
    const [colour, x, y] = [i % 3, Math.floor(i / 3) % width, Math.floor(i / 3 / width)];
    if (colourAt(x, y) === colour) return mosaic[y * width + x];
    let [sum, count] = [0, 0];
    for (let v = Math.max(y - 1, 0); v <= Math.min(y + 1, height - 1); v++) {
      for (let u = Math.max(x - 1, 0); u <= Math.min(x + 1, width - 1); u++) {
        if (colourAt(u, v) !== colour) continue;
        sum += mosaic[v * width + u];
        count++;
      }
    }
    return Math.round(sum / count);
  });
  return frameOfSamples(samples, { width, height, channels: 3, white });
}
