/** Pictures among the arrays of an npy, npz or MAT file. */
import type { Frame } from '../../imaging/frame';
import { readNumbers } from '../bytes/numbers';
import { frameOfArray } from '../image/samples';
import { assertBlockFits, assertFrameFits } from '../limits';
import { readBytes } from '../source-file';
import type { StoredArray } from './arrays';

/** Up to this, an axis holds an event's fields or a pixel's colours. */
const LONGEST_SHORT_AXIS = 8;

/** Whether it is height × width, perhaps × channels. */
export function isPictureShape([height, width, channels = 1, ...rest]: number[]): boolean {
  return rest.length === 0 && Math.min(height, width) > LONGEST_SHORT_AXIS && [1, 3, 4].includes(channels);
}

/** The axis along which an array holds `count` pictures: NumPy's first or MATLAB's last. */
export function stackAxis(shape: number[], count: number): number | undefined {
  return [0, shape.length - 1].find(
    (axis) => shape[axis] === count && isPictureShape(shape.toSpliced(axis, 1)),
  );
}

/** The whole array, or its picture at `index` along `axis`. */
export async function readPicture(
  { blob, type, start, shape, isColumnMajor }: StoredArray,
  place?: { axis: number; index: number },
): Promise<Frame> {
  const strides = shape.map((_, axis) =>
    (isColumnMajor ? shape.slice(0, axis) : shape.slice(axis + 1)).reduce((a, b) => a * b, type.bytes),
  );
  const own = (values: number[]): number[] => values.filter((_, axis) => axis !== place?.axis);
  const [[height, width, channels = 1], [down, across, inward = 0]] = [own(shape), own(strides)];
  assertFrameFits(width, height);
  const from = start + (place ? place.index * strides[place.axis] : 0);
  const length = (height - 1) * down + (width - 1) * across + (channels - 1) * inward + type.bytes;
  assertBlockFits(length);
  const bytes = await readBytes(blob, from, from + length);
  const samples = new Float32Array(width * height * channels);
  for (let y = 0; y < height; y++) {
    for (let channel = 0; channel < channels; channel++) {
      const row = readNumbers(bytes, type, {
        offset: y * down + channel * inward,
        stride: across,
        count: width,
      });
      for (let x = 0; x < width; x++) samples[(y * width + x) * channels + channel] = row[x];
    }
  }
  return frameOfArray(
    samples,
    { width, height, channels },
    { isFloat: type.code[0] === 'f', bytes: type.bytes },
  );
}
