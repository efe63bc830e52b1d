import { assertBlockFits } from '../limits';
import { take, viewOf } from './view';

const MAGIC = 0x184d2204;
const STORED = 0x80000000;
const FLAGS = { dictionary: 1, contentSize: 8, blockChecksums: 16 };

/** Small frames share this room, since each could grow 255 times and hardly any does. */
const SMALL_FRAME = 1024;
const scratch = new Uint8Array(255 * SMALL_FRAME);

function damaged(): Error {
  return new Error('its LZ4 data is damaged');
}

/** Writes a block's bytes at `start`, and gives the new end. Matches may reach into earlier blocks. */
function decodeBlock(block: Uint8Array, output: Uint8Array, start: number): number {
  let from = 0;
  let to = start;
  while (from < block.length) {
    const token = block[from++];
    let literals = token >> 4;
    if (literals === 15)
      do literals += block[from];
      while (block[from++] === 255);
    if (!(from + literals <= block.length && to + literals <= output.length)) throw damaged();
    for (const end = from + literals; from < end; ) output[to++] = block[from++];
    if (from === block.length) break;
    const distance = block[from] | (block[from + 1] << 8);
    from += 2;
    let length = (token & 15) + 4;
    if (length === 19)
      do length += block[from];
      while (block[from++] === 255);
    if (!(distance > 0 && distance <= to && from <= block.length && to + length <= output.length))
      throw damaged();
    for (const end = to + length; to < end; to++) output[to] = output[to - distance];
  }
  return to;
}

/** Decodes one LZ4 frame. Its size is not known beforehand, and every length is checked. */
export function decodeLz4Frame(bytes: Uint8Array): Uint8Array {
  const view = viewOf(bytes);
  if (view.getUint32(0, true) !== MAGIC) throw damaged();
  const flags = view.getUint8(4);
  const largestBlock = 2 ** (8 + 2 * ((view.getUint8(5) >> 4) & 7));
  let offset = 7 + (flags & FLAGS.contentSize ? 8 : 0) + (flags & FLAGS.dictionary ? 4 : 0);
  let output = bytes.length <= SMALL_FRAME ? scratch : new Uint8Array(Math.min(3 * bytes.length, 2 ** 26));
  let end = 0;
  for (let header = view.getUint32(offset, true); header !== 0; header = view.getUint32(offset, true)) {
    const block = take(bytes, offset + 4, header % STORED);
    offset += 4 + block.length + (flags & FLAGS.blockChecksums ? 4 : 0);
    const needed = end + (header >= STORED ? block.length : Math.min(largestBlock, 255 * block.length));
    assertBlockFits(needed);
    if (needed > output.length) {
      const larger = new Uint8Array(Math.max(needed, 2 * end));
      larger.set(output.subarray(0, end));
      output = larger;
    }
    if (header >= STORED) output.set(block, end);
    end = header >= STORED ? needed : decodeBlock(block, output, end);
  }
  return output === scratch ? output.slice(0, end) : output.subarray(0, end);
}
