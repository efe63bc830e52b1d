import { encode } from 'fast-png';
import { rgbOf } from '../imaging/frame';
import { join, pack, u32 } from './bytes';

export function png(frame) {
  return encode({ width: frame.width, height: frame.height, channels: 3, data: rgbOf(frame) });
}

/** Uncompressed, grey, 16 bits. */
export function tiff16(width, height, samples) {
  const data = pack('u2', samples);
  const tags = {
    256: width,
    257: height,
    258: 16,
    259: 1,
    262: 1,
    273: 8,
    277: 1,
    278: height,
    279: data.length,
  };
  const entries = Object.entries(tags).map(([tag, value]) => [pack('u2', [Number(tag), 4]), u32(1, value)]);
  return join('II*\0', u32(8 + data.length), data, pack('u2', [entries.length]), entries, u32(0));
}
