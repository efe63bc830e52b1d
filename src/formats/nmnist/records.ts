/** N-MNIST and N-Caltech101: x, y, then the polarity and 23 bits of time, with no header. */
export const RECORD_BYTES = 5;
/** A record on this row is no event, and adds to the times after it. */
export const OVERFLOW = { row: 240, us: 2 ** 13 };

const FEWEST_RECORDS = 10;
const TAB = 9;

export function timeAt(records: DataView, at: number): number {
  return records.getUint32(at + 1) & 0x7fffff;
}

/** With no signature to go by, the times have to rise. So may those that a list of numbers seems to hold. */
export function looksLikeNmnist(head: Uint8Array): boolean {
  const records = new DataView(head.buffer, head.byteOffset, head.byteLength);
  let [count, rises, falls, last] = [0, 0, 0, 0];
  for (let at = 0; at + RECORD_BYTES <= head.length; at += RECORD_BYTES) {
    if (head[at + 1] > OVERFLOW.row) return false;
    if (head[at + 1] === OVERFLOW.row) {
      last = 0;
      continue;
    }
    const time = timeAt(records, at);
    count++;
    rises += Number(time > last);
    falls += Number(time < last);
    last = time;
  }
  const isText = head.every((byte) => byte >= TAB && byte < 128);
  return count >= FEWEST_RECORDS && rises >= 0.2 * count && falls <= 0.02 * count && !isText;
}
