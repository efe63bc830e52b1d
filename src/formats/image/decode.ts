import { imageMeta } from 'image-meta';
import type { Frame } from '../../imaging/frame';
import { latin1 } from '../bytes/text';
import { assertFrameFits } from '../limits';
import { readBytes } from '../source-file';
import { canDecodeExactly, decodeExactly, decodeOnCanvas } from './browser';
import { orDamaged } from './damage';
import { untaggedBmp, untaggedJpeg, untaggedPng, untaggedWebp } from './untagged';

type Bytes = Uint8Array<ArrayBuffer>;

const GREY_AND_RGB = [0, 2];
const LARGEST_STACK_READ_WHOLE = 2 ** 22;

/** A browser is fastest, but drops all but 8 bits and may multiply the colours by alpha. */
async function decodePng(bytes: Bytes): Promise<Frame> {
  const blob = await orDamaged(() => untaggedPng(bytes));
  const [depth, colourType] = bytes.subarray(24);
  if (depth === 8 && GREY_AND_RGB.includes(colourType) && canDecodeExactly())
    return orDamaged(() => decodeExactly(blob));
  return (await import('./png')).decodePng(blob, depth);
}

async function decodeWebp(bytes: Bytes): Promise<Frame> {
  const still = await orDamaged(() => untaggedWebp(bytes));
  if (!still) throw new Error('it is an animated WebP. Save its frames as PNG');
  if (!still.hasAlpha && canDecodeExactly()) return orDamaged(() => decodeExactly(still.blob));
  return (await import('./webp')).decodeWebp(still.blob);
}

/** `page` picks one picture of a file that holds several. */
export async function decodeImage(blob: Blob, page?: number): Promise<Frame> {
  // A file of many pages may be far too large to read whole.
  const isWhole = page === undefined || blob.size <= LARGEST_STACK_READ_WHOLE;
  const bytes = await readBytes(blob, 0, isWhole ? blob.size : 8);
  const signature = latin1(bytes.subarray(0, 2));
  if (signature === 'II' || signature === 'MM')
    return (await import('../tiff/decode')).decodeTiff(isWhole ? bytes : blob, page);
  if (signature === '\x93N') return (await import('../npy/pictures')).decodeNpy(blob, page);
  const { type, width, height } = await orDamaged(() => imageMeta(bytes));
  assertFrameFits(width, height);
  if (type === 'png') return decodePng(bytes);
  if (type === 'webp') return decodeWebp(bytes);
  return orDamaged(() => decodeOnCanvas(type === 'bmp' ? untaggedBmp(bytes) : untaggedJpeg(bytes)));
}
