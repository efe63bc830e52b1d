import { assertWithin, recordsOf } from './view';

/** As NumPy writes it: a kind (b, i, u or f) and a size in bytes. */
export interface NumberType {
  code: string;
  bytes: number;
  isLittleEndian: boolean;
}

type Getter = (view: DataView, at: number, little: boolean) => number;

const low = (view: DataView, at: number, little: boolean): number =>
  view.getUint32(at + (little ? 0 : 4), little);

const GETTERS: Record<string, Getter | undefined> = {
  b1: (view, at) => view.getUint8(at),
  u1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u2: (view, at, little) => view.getUint16(at, little),
  i2: (view, at, little) => view.getInt16(at, little),
  u4: (view, at, little) => view.getUint32(at, little),
  i4: (view, at, little) => view.getInt32(at, little),
  u8: (view, at, little) => view.getUint32(at + (little ? 4 : 0), little) * 2 ** 32 + low(view, at, little),
  i8: (view, at, little) => view.getInt32(at + (little ? 4 : 0), little) * 2 ** 32 + low(view, at, little),
  f4: (view, at, little) => view.getFloat32(at, little),
  f8: (view, at, little) => view.getFloat64(at, little),
};

export function isReadable({ code }: NumberType): boolean {
  return code in GETTERS;
}

/** `count` numbers, the first at `offset` and each `stride` bytes after the last. */
export function readNumbers(
  bytes: Uint8Array,
  type: NumberType,
  { offset, stride, count }: { offset: number; stride: number; count: number },
): Float64Array<ArrayBuffer> {
  const get = GETTERS[type.code];
  if (!get)
    throw new Error(
      `its values have the type ${type.code}, which is not read. Save them as integers or float64`,
    );
  if (count > 0) assertWithin(bytes.length, offset, (count - 1) * stride + type.bytes);
  const view = recordsOf(bytes);
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) values[i] = get(view, offset + i * stride, type.isLittleEndian);
  return values;
}
