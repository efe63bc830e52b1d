import type { Frame } from '../../imaging/frame';
import { damaged } from '../bytes/damage';
import { readNumbers } from '../bytes/numbers';
import { latin1 } from '../bytes/text';
import { viewOf } from '../bytes/view';
import { demosaic } from '../image/demosaic';
import { frameOfArray } from '../image/samples';
import { assertFrameFits } from '../limits';
import { readers } from '../platform-readers';
import { readPrefix, readStamp, sequenceAt } from './messages';

const NAMED = /^(mono|rgba?|bgra?|bayer_[rgb]{4})(8|16)$/;
/** OpenCV's types. Their colours are in its order, blue first. */
const TYPED = /^(8U|16U|32F|64F)C([134])?$/;
const CHANNELS: Record<string, number | undefined> = { rgb: 3, bgr: 3, rgba: 4, bgra: 4 };

function layoutOf(encoding: string): { channels: number; bytes: number; isFloat: boolean; isBgr: boolean } {
  const [, kind, bits] = NAMED.exec(encoding) ?? [];
  if (kind)
    return {
      channels: CHANNELS[kind] ?? 1,
      bytes: Number(bits) / 8,
      isFloat: false,
      isBgr: kind.startsWith('bgr'),
    };
  const [, type, channels = '1'] = TYPED.exec(encoding) ?? [];
  if (type)
    return {
      channels: Number(channels),
      bytes: parseInt(type, 10) / 8,
      isFloat: type.endsWith('F'),
      isBgr: true,
    };
  throw new Error(
    `its images are encoded as "${encoding.slice(0, 20)}"; mono, RGB, BGR, Bayer and OpenCV's unsigned and float types are read`,
  );
}

function mosaicOf(encoding: string): string | undefined {
  return /^bayer_([rgb]{4})/.exec(encoding)?.[1];
}

export function decodeImage(message: Uint8Array): Frame {
  const { width, height, end } = readPrefix(message);
  assertFrameFits(width, height);
  const encoding = latin1(sequenceAt(message, end));
  const { channels, bytes, isFloat, isBgr } = layoutOf(encoding);
  const at = end + 4 + encoding.length;
  const type = { code: `${isFloat ? 'f' : 'u'}${bytes}`, bytes, isLittleEndian: message[at] === 0 };
  const rowBytes = viewOf(message).getUint32(at + 1, true);
  const pixels = sequenceAt(message, at + 5);
  const count = width * channels;
  if (count * height > pixels.length) throw damaged('The image is short of pixels');
  const samples = new Float32Array(count * height);
  for (let row = 0; row < height; row++)
    samples.set(readNumbers(pixels, type, { offset: row * rowBytes, stride: bytes, count }), row * count);
  const mosaic = mosaicOf(encoding);
  if (mosaic) return demosaic(samples, { width, height }, mosaic, 256 ** bytes - 1);
  return frameOfArray(samples, { width, height, channels, isBgr }, { isFloat, bytes });
}

/** A whole PNG or JPEG file, after a format such as "bayer_rggb8; png compressed". */
export async function decodeCompressedImage(message: Uint8Array): Promise<Frame> {
  const { end } = readStamp(message);
  const format = latin1(sequenceAt(message, end));
  const frame = await readers.decodeImage(new Blob([sequenceAt(message, end + 4 + format.length).slice()]));
  const mosaic = mosaicOf(format);
  if (!mosaic) return frame;
  const levels = frame.deep?.filter((_, i) => i % 3 === 0).map((value) => value * 65_535);
  return demosaic(levels ?? frame.rgba.filter((_, i) => i % 4 === 0), frame, mosaic, levels ? 65_535 : 255);
}
