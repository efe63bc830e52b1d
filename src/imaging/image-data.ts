import type { Frame, Size } from './frame';

/** For a canvas. It shares the frame's memory. */
export function imageDataOf({ rgba, width, height }: Frame): ImageData {
  return new ImageData(new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length), width, height);
}

/** A bitmap is stretched to `size`, and a picture without pixels is black. Plain pixels keep their own size. */
export function paint(
  context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D,
  image: ImageBitmap | (Size & Partial<Frame>),
  { width, height }: Size = context.canvas,
): void {
  if (image instanceof ImageBitmap) context.drawImage(image, 0, 0, width, height);
  else if (image.rgba) context.putImageData(imageDataOf({ ...image, rgba: image.rgba }), 0, 0);
  else context.fillRect(0, 0, width, height);
}
