export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Exact up to 2^53, which holds any time in microseconds, and much faster than a BigInt. */
export function getInt64(view: DataView, offset: number): number {
  return view.getInt32(offset + 4, true) * 2 ** 32 + view.getUint32(offset, true);
}

/** Unlike `subarray`, this throws when a length read from a file runs past the bytes. */
export function take(bytes: Uint8Array, offset: number, length: number): Uint8Array {
  if (!(offset >= 0 && length >= 0 && offset + length <= bytes.length)) throw new RangeError('Out of bounds');
  return bytes.subarray(offset, offset + length);
}
