import type { NumberType } from '../bytes/numbers';
import { utf8 } from '../bytes/text';
import { take, viewOf } from '../bytes/view';
import { readBytes } from '../source-file';
import type { StoredArray } from '../table/arrays';

export const LARGEST_HEADER = 2 ** 16;
const LARGEST_RECORD = 1024;

export interface NpyField {
  name: string;
  type: NumberType;
  offset: number;
}

export interface NpyHeader {
  /** One unnamed field for a plain array. */
  fields: NpyField[];
  isStructured: boolean;
  recordBytes: number;
  shape: number[];
  isColumnMajor: boolean;
  start: number;
}

function typeOf(description: string): NumberType {
  const [, order, kind, size] = /^([<>|=])([a-zA-Z])(\d*)/.exec(description) ?? [];
  if (kind === 'O')
    throw new Error('it holds pickled Python objects. Save the events as a plain numeric array');
  if (!kind || !(Number(size) > 0)) throw new Error(`its data type, "${description}", is not understood`);
  return { code: kind + size, bytes: Number(size) * (kind === 'U' ? 4 : 1), isLittleEndian: order !== '>' };
}

export async function readNpyHeader(blob: Blob): Promise<NpyHeader> {
  return parseNpyHeader(await readBytes(blob, 0, LARGEST_HEADER));
}

export function storedArray(
  blob: Blob,
  { fields, shape, start, isColumnMajor }: NpyHeader,
  name: string,
): StoredArray {
  return { name, blob, type: fields[0].type, start, shape, isColumnMajor };
}

export function parseNpyHeader(head: Uint8Array): NpyHeader {
  const view = viewOf(head);
  const [textStart, length] = head[6] === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const text = utf8(take(head, textStart, length));
  const shape = /'shape':\s*\(([\d\s,L]*)\)/.exec(text)?.[1];
  const plain = /'descr':\s*'([^']*)'/.exec(text)?.[1];
  // A field is (name, type), or ((title, name), type).
  const listed = [...text.matchAll(/'([^']*)'\)?,\s*'([<>|=][^']*)'\s*\)/g)];
  const described = plain === undefined ? listed.map(([, name, type]) => [name, type]) : [['', plain]];
  if (shape === undefined || described.length === 0) throw new Error('its npy header is damaged');
  let recordBytes = 0;
  const fields = described.map(([name, description]) => {
    const field = { name, type: typeOf(description), offset: recordBytes };
    recordBytes += field.type.bytes;
    return field;
  });
  if (recordBytes > LARGEST_RECORD || /',\s*\(\d/.test(text))
    throw new Error('its records are not events: they hold text or arrays');
  return {
    fields,
    recordBytes,
    isStructured: plain === undefined,
    shape: (shape.match(/\d+/g) ?? []).map(Number),
    isColumnMajor: /'fortran_order':\s*True/.test(text),
    start: textStart + length,
  };
}
