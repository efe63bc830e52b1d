/** A plane of changes in log intensity, as events give it, and its effect on a frame. */
import { CAMERA_GAMMA } from './exposure';
import type { Size } from './frame';

/** Keeps each value between 0 and its neighbours' farthest from 0, which removes hot pixels and lone noise. */
export function despeckle(plane: Float32Array, { width, height }: Size): Float32Array<ArrayBuffer> {
  const result = new Float32Array(plane.length);
  for (let y = 0; y < height; y++) {
    const [top, bottom] = [Math.max(y - 1, 0), Math.min(y + 1, height - 1)];
    for (let x = 0, cell = y * width; x < width; x++, cell++) {
      const value = plane[cell];
      if (value === 0) continue;
      const sign = value > 0 ? 1 : -1;
      const right = Math.min(x + 1, width - 1);
      let most = 0;
      for (let v = top; v <= bottom; v++) {
        for (let u = Math.max(x - 1, 0); u <= right; u++) {
          const other = sign * plane[v * width + u];
          if (other > most && (u !== x || v !== y)) most = other;
        }
      }
      result[cell] = sign * Math.min(sign * value, most);
    }
  }
  return result;
}

/** The 3 × 3 binomial mean, with the edges repeated. */
export function smooth(plane: Float32Array, { width, height }: Size): Float32Array<ArrayBuffer> {
  const result = new Float32Array(plane.length);
  const row = new Float32Array(width + 2);
  for (let y = 0; y < height; y++) {
    const [above, here, below] = [Math.max(y - 1, 0) * width, y * width, Math.min(y + 1, height - 1) * width];
    for (let x = 0; x < width; x++) row[x + 1] = plane[above + x] + 2 * plane[here + x] + plane[below + x];
    row[0] = row[1];
    row[width + 1] = row[width];
    for (let x = 0; x < width; x++) result[here + x] = (row[x] + 2 * row[x + 1] + row[x + 2]) / 16;
  }
  return result;
}

/** Pixels differ in their thresholds and miss events, which would otherwise show as grain. */
export function denoise(change: Float32Array, size: Size): Float32Array<ArrayBuffer> {
  return smooth(despeckle(change, size), size);
}

/** Multiplies the light of three planes by exp(change), in place. */
export function applyChange(planes: Float32Array, change: Float32Array): void {
  const area = change.length;
  for (let i = 0; i < area; i++) {
    if (change[i] === 0) continue;
    const factor = Math.exp(change[i] / CAMERA_GAMMA);
    for (let at = i; at < planes.length; at += area) planes[at] *= factor;
  }
}
