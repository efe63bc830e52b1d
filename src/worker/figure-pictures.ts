/** A figure's pictures as data URLs. On the page, Chromium encodes only when idle, and may wait seconds for that. */
import type { Region, Size } from '../imaging/frame';

/** A viewer smooths what it enlarges, so a crop's pixels are repeated up to this width. */
const SMALLEST_CROP = 256;

async function pngOf(
  image: ImageBitmap,
  { left, top, width, height }: Region,
  zoom: number,
): Promise<string> {
  const canvas = new OffscreenCanvas(Math.ceil(width * zoom), Math.ceil(height * zoom));
  const context = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  if (!context) throw new Error('The picture is too large for this browser to draw.');
  context.imageSmoothingEnabled = false;
  context.drawImage(image, left, top, width, height, 0, 0, canvas.width, canvas.height);
  const reader = new FileReader();
  reader.readAsDataURL(await canvas.convertToBlob());
  await new Promise((resolve, reject) => Object.assign(reader, { onload: resolve, onerror: reject }));
  return reader.result as string;
}

/** It closes the image. */
export async function figurePictures(
  image: ImageBitmap,
  crops: Region[],
  frame: Size,
): Promise<{ picture: string; crops: string[] }> {
  // A model that had to reduce the frame has a smaller picture.
  const scale = image.width / frame.width;
  const [picture, ...enlarged] = await Promise.all([
    pngOf(image, { left: 0, top: 0, width: image.width, height: image.height }, 1),
    ...crops.map(({ left, top, width, height }) =>
      pngOf(
        image,
        { left: left * scale, top: top * scale, width: width * scale, height: height * scale },
        Math.ceil(SMALLEST_CROP / Math.max(width, height) / scale),
      ),
    ),
  ]).finally(() => image.close());
  return { picture, crops: enlarged };
}
