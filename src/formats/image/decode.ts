import { imageMeta } from 'image-meta';
import type { Frame } from '../../imaging/frame';
import { assertFrameFits } from '../limits';
import { readBytes } from '../source-file';
import { decodeExactly, decodeJpeg } from './browser';
import { orDamaged } from './damage';
import { isPlainPng } from './plain-png';

const TIFF_STARTS = ['I', 'M'].map((letter) => letter.charCodeAt(0));
const DECODERS: Record<string, (blob: Blob, bytes: Uint8Array) => Frame | Promise<Frame>> = {
  png: async (blob, bytes) =>
    isPlainPng(bytes) ? decodeExactly(blob) : (await import('./png')).decodePng(bytes),
  jpg: decodeJpeg,
  webp: decodeExactly,
};

export async function decodeImage(blob: Blob): Promise<Frame> {
  const bytes = await readBytes(blob);
  if (TIFF_STARTS.includes(bytes[0])) return (await import('./tiff')).decodeTiff(bytes);
  const { type = '', width, height } = await orDamaged(() => imageMeta(bytes));
  assertFrameFits(width, height);
  return orDamaged(() => DECODERS[type](blob, bytes));
}
