import type { Frame } from './frame';

/** For a canvas. It shares the frame's memory. */
export function imageDataOf({ rgba, width, height }: Frame): ImageData {
  return new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width, height);
}
