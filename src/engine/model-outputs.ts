/** Checks what a graph gives, and brings a picture to three planes. */
import type { Backend } from '../backends/backend';
import { describeShape } from '../backends/onnx/info';
import type { Value } from '../backends/value';
import type { Size } from '../imaging/frame';
import type { Manifest } from '../models/manifest';
import { imageValues } from '../models/values';

export function hasDims({ tensor: { dims, type } }: Value, needed: number[]): boolean {
  return type === 'float32' && describeShape(dims) === describeShape(needed);
}

export function describeValue({ tensor: { dims, type } }: Value): string {
  return `${describeShape(dims)} of ${type}`;
}

/**
 * The value as so many planes. A picture may also be grey, or hold all the frames that the model saw, of which
 * the frame's own counts. The caller releases the result.
 */
export function planesOfResult(
  backend: Backend,
  { name, frames }: Manifest,
  value: Value,
  channels: number,
  { width, height }: Size,
): Value {
  const needed = [1, channels, height, width];
  if (hasDims(value, needed)) return { tensor: value.tensor, release: () => undefined };
  if (channels === 3 && hasDims(value, [1, 1, height, width]))
    return backend.join([value, value, value], needed);
  if (channels === 3 && frames && hasDims(value, [1, 3 * imageValues(frames).length, height, width]))
    return backend.join([value], needed, 3 * frames.before * height * width);
  throw new Error(
    `${name} gave ${describeValue(value)} for an image of ${describeShape(needed)}. The output has to be float32, in the image's shape.`,
  );
}
