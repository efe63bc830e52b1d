import { imageMeta } from 'image-meta';
import type { Frame } from '../../imaging/frame';
import { assertFrameFits } from '../limits';
import { readBytes } from '../source-file';
import { decodeExactly, decodeJpeg } from './browser';
import { orDamaged } from './damage';
import { isPlainPng } from './plain-png';

const TIFF_STARTS = ['I', 'M'].map((letter) => letter.charCodeAt(0));

export async function decodeImage(blob: Blob): Promise<Frame> {
  const bytes = await readBytes(blob);
  if (TIFF_STARTS.includes(bytes[0])) return (await import('./tiff')).decodeTiff(bytes);
  const { type, width, height } = await orDamaged(() => imageMeta(bytes));
  assertFrameFits(width, height);
  if (type === 'jpg') return orDamaged(() => decodeJpeg(blob));
  if (type !== 'png' || ('createImageBitmap' in globalThis && isPlainPng(bytes)))
    return orDamaged(() => decodeExactly(blob));
  // Loaded first, since a decoder that does not load says nothing about the file.
  const { decodePng } = await import('./png');
  return orDamaged(() => decodePng(bytes));
}
