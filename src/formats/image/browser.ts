import type { Frame, Size } from '../../imaging/frame';
import { frameOfSamples } from './samples';

/** The pixels of whatever `draw` paints, as an opaque frame. */
export function drawFrame(size: Size, draw: (context: OffscreenCanvasRenderingContext2D) => void): Frame {
  const { width, height } = size;
  const context = new OffscreenCanvas(width, height).getContext('2d', {
    alpha: false,
    willReadFrequently: true,
  });
  if (!context) throw new Error('this browser has no canvas to decode it on');
  draw(context);
  return { width, height, rgba: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer) };
}

async function toBitmap(blob: Blob): Promise<ImageBitmap> {
  // Firefox tells the format from a Blob's first part alone.
  const whole = new Blob([await blob.arrayBuffer()]);
  return createImageBitmap(whole, { colorSpaceConversion: 'none', premultiplyAlpha: 'none' });
}

/** Upright by its EXIF orientation, and without colour management. */
export async function decodeJpeg(blob: Blob): Promise<Frame> {
  const bitmap = await toBitmap(blob);
  try {
    return drawFrame(bitmap, (context) => context.drawImage(bitmap, 0, 0));
  } finally {
    bitmap.close();
  }
}

/** Copied out directly, because a canvas would multiply the colours by alpha. */
export async function decodeExactly(blob: Blob): Promise<Frame> {
  const bitmap = await toBitmap(blob);
  const { width, height } = bitmap;
  const picture = new VideoFrame(bitmap, { timestamp: 0 });
  try {
    const samples = new Uint8Array(picture.allocationSize());
    await picture.copyTo(samples);
    return frameOfSamples(samples, {
      width,
      height,
      channels: 4,
      white: 255,
      isBgr: picture.format?.startsWith('BGR'),
    });
  } finally {
    picture.close();
    bitmap.close();
  }
}
