/** One channel of floats, and the few operations that motion and alignment need. */
import { type Frame, pixelsOf, type Size } from './frame';

export interface Plane extends Size {
  values: Float32Array<ArrayBuffer>;
}

export function emptyPlane({ width, height }: Size): Plane {
  return { width, height, values: new Float32Array(width * height) };
}

/** The mean of the three colours, from 0 to 1. */
export function greyPlane(frame: Frame): Plane {
  const [plane, pixels] = [emptyPlane(frame), pixelsOf(frame)];
  for (let i = 0; i < pixels.length; i++)
    plane.values[i] = ((pixels[i] & 255) + ((pixels[i] >> 8) & 255) + ((pixels[i] >> 16) & 255)) / 765;
  return plane;
}

/** The mean of each whole block of `factor` × `factor` values. */
export function shrunk({ width, height, values }: Plane, factor: number): Plane {
  const small = emptyPlane({ width: Math.floor(width / factor), height: Math.floor(height / factor) });
  for (let y = 0; y < small.height * factor; y++) {
    const row = Math.floor(y / factor) * small.width;
    for (let x = 0; x < small.width * factor; x++)
      small.values[row + Math.floor(x / factor)] += values[y * width + x] / (factor * factor);
  }
  return small;
}

/** Bilinear, with the edge repeated. */
export function valueAt({ width, height, values }: Plane, atX: number, atY: number): number {
  const x = Math.min(Math.max(atX, 0), width - 1);
  const y = Math.min(Math.max(atY, 0), height - 1);
  const left = Math.floor(x);
  const top = Math.floor(y);
  const i = top * width + left;
  const right = left + 1 < width ? 1 : 0;
  const below = top + 1 < height ? width : 0;
  const upper = values[i] + (x - left) * (values[i + right] - values[i]);
  const lower = values[i + below] + (x - left) * (values[i + below + right] - values[i + below]);
  return upper + (y - top) * (lower - upper);
}

/** Along the rows, and written transposed, so that doing it twice covers both directions. */
function blurredAcross({ width, height, values }: Plane, radius: number): Plane {
  const turned = emptyPlane({ width: height, height: width });
  for (let y = 0; y < height; y++) {
    let sum = 0;
    for (let x = -radius; x < width; x++) {
      if (x + radius < width) sum += values[y * width + x + radius];
      if (x > radius) sum -= values[y * width + x - radius - 1];
      if (x >= 0)
        turned.values[x * height + y] = sum / (Math.min(x + radius, width - 1) - Math.max(x - radius, 0) + 1);
    }
  }
  return turned;
}

/** The mean over a square of side 2 · radius + 1, cut to the plane. */
export function blurred(plane: Plane, radius: number): Plane {
  return blurredAcross(blurredAcross(plane, radius), radius);
}

/** Central differences, across and down. */
export function gradientsOf(plane: Plane): [Plane, Plane] {
  const { width, height, values } = plane;
  const [across, down] = [emptyPlane(plane), emptyPlane(plane)];
  for (let y = 1; y < height - 1; y++) {
    for (let i = y * width + 1; i < (y + 1) * width - 1; i++) {
      across.values[i] = (values[i + 1] - values[i - 1]) / 2;
      down.values[i] = (values[i + width] - values[i - width]) / 2;
    }
  }
  return [across, down];
}

/** The local mean of a · b. */
export function localProduct(a: Plane, b: Plane, radius: number): Float32Array {
  const product = emptyPlane(a);
  for (let i = 0; i < product.values.length; i++) product.values[i] = a.values[i] * b.values[i];
  return blurred(product, radius).values;
}
