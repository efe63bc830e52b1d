import { getInt64, take, viewOf } from '../bytes/view';

/** A FlatBuffers root table. The official runtime checks no bounds, which damaged files need. */
export class Table {
  private readonly view: DataView;
  private readonly start: number;

  constructor(private readonly bytes: Uint8Array) {
    this.view = viewOf(bytes);
    this.start = this.view.getUint32(0, true);
  }

  uint8(field: number): number {
    return this.read(field, 0, (at) => this.view.getUint8(at));
  }

  int16(field: number): number {
    return this.read(field, 0, (at) => this.view.getInt16(at, true));
  }

  int32(field: number): number {
    return this.read(field, 0, (at) => this.view.getInt32(at, true));
  }

  int64(field: number, absent = 0): number {
    return this.read(field, absent, (at) => getInt64(this.view, at));
  }

  /** The bytes of a string, or of a vector whose elements are inline. */
  vector(field: number, elementBytes = 1): Uint8Array {
    return this.read<Uint8Array>(field, new Uint8Array(0), (at) => {
      const vector = at + this.view.getUint32(at, true);
      return take(this.bytes, vector + 4, this.view.getUint32(vector, true) * elementBytes);
    });
  }

  private read<T>(field: number, absent: T, get: (at: number) => T): T {
    const vtable = this.start - this.view.getInt32(this.start, true);
    const slot = 4 + 2 * field;
    const offset = slot < this.view.getUint16(vtable, true) ? this.view.getUint16(vtable + slot, true) : 0;
    return offset === 0 ? absent : get(this.start + offset);
  }
}
