import { Decompress } from 'fzstd';
import { assertBlockFits } from '../limits';
import { damaged } from './damage';
import { getInt64, viewOf } from './view';

const SINGLE_SEGMENT = 32;

/** The decoder allocates the window that a frame's header asks for, so that is checked first. */
function windowBytes(bytes: Uint8Array): number {
  const view = viewOf(bytes);
  const descriptor = view.getUint8(4);
  if (!(descriptor & SINGLE_SEGMENT)) return 2 ** (10 + (view.getUint8(5) >> 3));
  const sizeAt = 5 + [0, 1, 2, 4][descriptor & 3];
  const sizeField = descriptor >> 6;
  if (sizeField === 3) return Math.abs(getInt64(view, sizeAt));
  return sizeField === 2 ? view.getUint32(sizeAt, true) : 2 ** 17;
}

export function decodeZstd(bytes: Uint8Array): Uint8Array {
  assertBlockFits(windowBytes(bytes));
  const parts: Uint8Array[] = [];
  let length = 0;
  try {
    new Decompress((part) => {
      length += part.length;
      assertBlockFits(length);
      parts.push(part);
    }).push(bytes, true);
  } catch (cause) {
    assertBlockFits(length);
    throw damaged(cause, 'its Zstd data is damaged');
  }
  const output = new Uint8Array(length);
  let offset = 0;
  for (const part of parts) {
    output.set(part, offset);
    offset += part.length;
  }
  return output;
}
