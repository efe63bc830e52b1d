import { imageMeta } from 'image-meta';
import type { Frame } from '../../imaging/frame';
import { latin1 } from '../bytes/text';
import { assertFrameFits } from '../limits';
import { readBytes } from '../source-file';
import { orDamaged } from './damage';
import { untaggedBmp, untaggedJpeg, untaggedPng, untaggedWebp } from './untagged';

const LARGEST_STACK_READ_WHOLE = 2 ** 22;

/** A browser's decoders, or Node's. They get files without colour tags. A JPEG is turned upright. */
export interface Codecs {
  png(blob: Blob, depth: number, colourType: number): Promise<Frame>;
  webp(blob: Blob, hasAlpha: boolean): Promise<Frame>;
  jpeg(blob: Blob): Promise<Frame>;
  bmp(blob: Blob): Promise<Frame>;
}

/** `page` picks one picture of a file that holds several. */
export async function decodeImage(codecs: Codecs, blob: Blob, page?: number): Promise<Frame> {
  // A file of many pages may be far too large to read whole.
  const isWhole = page === undefined || blob.size <= LARGEST_STACK_READ_WHOLE;
  const bytes = await readBytes(blob, 0, isWhole ? blob.size : 8);
  const signature = latin1(bytes.subarray(0, 2));
  if (signature === 'II' || signature === 'MM')
    return (await import('../tiff/decode')).decodeTiff(isWhole ? bytes : blob, page);
  if (signature === '\x93N') return (await import('../npy/pictures')).decodeNpy(blob, page);
  const { type, width, height } = await orDamaged(() => imageMeta(bytes));
  assertFrameFits(width, height);
  if (type === 'png') return codecs.png(await orDamaged(() => untaggedPng(bytes)), bytes[24], bytes[25]);
  if (type === 'bmp') return codecs.bmp(await orDamaged(() => untaggedBmp(bytes)));
  if (type !== 'webp') return codecs.jpeg(await orDamaged(() => untaggedJpeg(bytes)));
  const still = await orDamaged(() => untaggedWebp(bytes));
  if (!still) throw new Error('it is an animated WebP. Save its frames as PNG');
  return codecs.webp(still.blob, still.hasAlpha);
}
