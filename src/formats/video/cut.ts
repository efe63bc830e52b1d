import { BlobReader } from '../bytes/blob-reader';
import { latin1 } from '../bytes/text';
import { viewOf } from '../bytes/view';

const MATROSKA = 0x1a;
const HEADER_BYTES = 16;

/** The whole length of the MP4 box that starts with these bytes. Undefined if it runs to the file's end, or is none. */
function boxLength(header: Uint8Array): number | undefined {
  if (header.length < HEADER_BYTES || !/^\w{4}$/.test(latin1(header.subarray(4, 8)))) return undefined;
  const view = viewOf(header);
  const length = view.getUint32(0);
  return (length === 1 ? view.getUint32(8) * 2 ** 32 + view.getUint32(12) : length) || undefined;
}

/** The same for a Matroska header or segment. A length of all ones is unknown, as in a live recording. */
function elementLength(header: Uint8Array): number | undefined {
  if (header.length < HEADER_BYTES) return undefined;
  const bytes = Math.clz32(header[4]) - 23;
  const digits = [header[4] & (0xff >> bytes), ...header.subarray(5, 4 + bytes)];
  if (digits.every((digit, place) => digit === (place === 0 ? 0xff >> bytes : 0xff))) return undefined;
  return 4 + bytes + digits.reduce((length, digit) => 256 * length + digit);
}

/** Whether the container says that it is longer than the file. */
export async function isCutShort(blob: Blob): Promise<boolean> {
  const reader = new BlobReader(blob, 2 ** 12);
  const lengthOf = (await reader.read(0, 1))[0] === MATROSKA ? elementLength : boxLength;
  let offset = 0;
  while (offset < blob.size)
    offset += lengthOf(await reader.read(offset, HEADER_BYTES)) ?? blob.size - offset;
  return offset > blob.size;
}
