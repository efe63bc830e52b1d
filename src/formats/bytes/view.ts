import { damaged } from './damage';

export function assertWithin(available: number, offset: number, length: number): void {
  if (!(offset >= 0 && length >= 0 && offset + length <= available))
    throw damaged(`${length} bytes at ${offset} do not lie within ${available}`);
}

/** A plain DataView throws the same RangeError for a file's bad offset as for a fault of ours. */
class CheckedView extends DataView<ArrayBufferLike> {
  override getUint8(at: number): number {
    return super.getUint8(this.checked(at, 1));
  }

  override getInt16(at: number, little?: boolean): number {
    return super.getInt16(this.checked(at, 2), little);
  }

  override getUint16(at: number, little?: boolean): number {
    return super.getUint16(this.checked(at, 2), little);
  }

  override getInt32(at: number, little?: boolean): number {
    return super.getInt32(this.checked(at, 4), little);
  }

  override getUint32(at: number, little?: boolean): number {
    return super.getUint32(this.checked(at, 4), little);
  }

  override getFloat32(at: number, little?: boolean): number {
    return super.getFloat32(this.checked(at, 4), little);
  }

  override getFloat64(at: number, little?: boolean): number {
    return super.getFloat64(this.checked(at, 8), little);
  }

  private checked(at: number, length: number): number {
    assertWithin(this.byteLength, at, length);
    return at;
  }
}

/** For offsets that the file gives: one that leads nowhere shows it to be damaged. */
export function viewOf(bytes: Uint8Array): DataView {
  return new CheckedView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** For loops over whole records, which keep within the bytes by themselves. */
export function recordsOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** Exact up to 2^53, which holds any time in microseconds, and much faster than a BigInt. */
export function getInt64(view: DataView, offset: number): number {
  return view.getInt32(offset + 4, true) * 2 ** 32 + view.getUint32(offset, true);
}

/** Unlike `subarray`, this throws when a length read from a file runs past the bytes. */
export function take(bytes: Uint8Array, offset: number, length: number): Uint8Array {
  assertWithin(bytes.length, offset, length);
  return bytes.subarray(offset, offset + length);
}
