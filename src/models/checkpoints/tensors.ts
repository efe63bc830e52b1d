import { viewOf } from '../../formats/bytes/view';

export interface StoredTensor {
  shape: number[];
  /** In row-major order, whatever the file's type and layout. */
  read(): Promise<Float32Array<ArrayBuffer>>;
}

export type StateDict = Map<string, StoredTensor>;

interface ElementType {
  bytes: number;
  get(view: DataView, at: number): number;
}

function half(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  const size =
    exponent === 31 ? NaN : exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return bits >> 15 ? -size : size;
}

const scratch = new DataView(new ArrayBuffer(4));

function bfloat(bits: number): number {
  scratch.setUint32(0, bits << 16);
  return scratch.getFloat32(0);
}

/** By safetensors' names. */
const ELEMENT_TYPES: Record<string, ElementType | undefined> = {
  F64: { bytes: 8, get: (view, at) => view.getFloat64(at, true) },
  F32: { bytes: 4, get: (view, at) => view.getFloat32(at, true) },
  F16: { bytes: 2, get: (view, at) => half(view.getUint16(at, true)) },
  BF16: { bytes: 2, get: (view, at) => bfloat(view.getUint16(at, true)) },
};

export interface Layout {
  type: string;
  shape: number[];
  /** In elements. Row-major if left out. */
  strides?: number[];
  offset?: number;
}

export function gather(
  bytes: Uint8Array,
  { type, shape, strides, offset = 0 }: Layout,
): Float32Array<ArrayBuffer> {
  const element = ELEMENT_TYPES[type];
  if (!element) throw new Error(`some weights have the type ${type}, and only floats are read`);
  const view = viewOf(bytes);
  return new Float32Array(shape.reduce((count, length) => count * length, 1)).map((_, index) => {
    let place = strides ? 0 : index;
    for (
      let axis = shape.length - 1, rest = index;
      strides && axis >= 0;
      rest = Math.floor(rest / shape[axis--])
    ) {
      place += (rest % shape[axis]) * strides[axis];
    }
    return element.get(view, (offset + place) * element.bytes);
  });
}
