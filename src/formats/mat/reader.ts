import { inflate } from '../bytes/inflate';
import { readNumbers } from '../bytes/numbers';
import { latin1 } from '../bytes/text';
import { viewOf } from '../bytes/view';
import { statedExposure } from '../exposures';
import { emptyStream } from '../npy/reader';
import { readBytes } from '../source-file';
import { noteCutShort, type ReadContext, type Stream } from '../streams/stream';
import { columnsOfArray, eventColumns, type StoredArray, storedTable } from '../table/arrays';
import { tableStream } from '../table/table-stream';

const HEADER_BYTES = 128;
const MATRIX = 14;
const COMPRESSED = 15;
const STRUCT_CLASS = 2;
const FIRST_NUMERIC_CLASS = 6;
const NUMBER_CODES: Record<number, string | undefined> = {
  1: 'i1',
  2: 'u1',
  3: 'i2',
  4: 'u2',
  5: 'i4',
  6: 'u4',
  7: 'f4',
  9: 'f8',
  12: 'i8',
  13: 'u8',
};
const MOST_ELEMENTS = 1000;
const DEEPEST_STRUCT = 4;
const START_NAME = /^((exposure|t|time)_?)?(start|begin)(_?(time(stamp)?|ts?))?$/i;
const END_NAME = /^((exposure|t|time)_?)?(end|stop)(_?(time(stamp)?|ts?))?$/i;

interface Element {
  type: number;
  data: Blob;
}

async function elementsOf(blob: Blob): Promise<Element[]> {
  const elements: Element[] = [];
  for (let offset = 0; offset + 8 <= blob.size && elements.length < MOST_ELEMENTS; ) {
    const tag = viewOf(await readBytes(blob, offset, offset + 8));
    const type = tag.getUint16(0, true);
    // A small element keeps its size in the type's upper half, and its data in the tag.
    const small = tag.getUint16(2, true);
    const [start, size] = small > 0 ? [offset + 4, small] : [offset + 8, tag.getUint32(4, true)];
    elements.push({ type, data: blob.slice(start, start + size) });
    offset = small > 0 ? offset + 8 : start + (type === COMPRESSED ? size : Math.ceil(size / 8) * 8);
  }
  return elements;
}

function smallBytes({ data }: Element): Promise<Uint8Array<ArrayBuffer>> {
  return readBytes(data, 0, 2 ** 16);
}

async function fieldArrays(
  [lengthElement, namesElement, ...fields]: Element[],
  depth: number,
): Promise<StoredArray[]> {
  if (!namesElement || depth >= DEEPEST_STRUCT) return [];
  const length = viewOf(await smallBytes(lengthElement)).getInt32(0, true);
  const names = latin1(await smallBytes(namesElement));
  const arrays: StoredArray[] = [];
  for (const [index, field] of fields.entries()) {
    arrays.push(
      ...(await arraysOf(field, depth + 1, names.slice(index * length, (index + 1) * length).split('\0')[0])),
    );
  }
  return arrays;
}

/** The numeric arrays in a variable, which may be a struct such as events.x, events.y and so on. */
async function arraysOf({ type, data }: Element, depth: number, fieldName?: string): Promise<StoredArray[]> {
  if (type === COMPRESSED && depth === 0) {
    const [inner] = await elementsOf(await inflate(data, 'deflate'));
    return inner ? arraysOf(inner, 1) : [];
  }
  const [flags, dimensions, nameElement, ...values] = type === MATRIX ? await elementsOf(data) : [];
  if (values.length === 0) return [];
  const [arrayClass] = await smallBytes(flags);
  const { buffer, length } = await smallBytes(dimensions);
  const shape = [...new Uint32Array(buffer, 0, length >> 2)];
  if (arrayClass === STRUCT_CLASS)
    return shape.every((length) => length === 1) ? fieldArrays(values, depth) : [];
  const code = NUMBER_CODES[values[0].type];
  if (!code || arrayClass < FIRST_NUMERIC_CLASS) return [];
  const name = fieldName ?? latin1(await smallBytes(nameElement));
  const numberType = { code, bytes: Number(code[1]), isLittleEndian: true };
  return [{ name, shape, type: numberType, blob: values[0].data, start: 0, isColumnMajor: true }];
}

/** Scalars such as start_timestamp and end_timestamp, in the unit of the events' times. */
function exposureIn(arrays: StoredArray[], stream: ReturnType<typeof tableStream>): Stream['exposure'] {
  const [start, end] = [START_NAME, END_NAME].map((pattern) =>
    arrays.find(({ name, shape }) => pattern.test(name) && shape.every((length) => length === 1)),
  );
  if (!start || !end) return undefined;
  const timeIn = async ({ blob, type }: StoredArray): Promise<number> =>
    stream.toMicroseconds(readNumbers(await readBytes(blob), type, { offset: 0, stride: 0, count: 1 })[0]);
  return async () => {
    // The first piece settles the unit.
    for await (const _ of stream.pieces()) break;
    return statedExposure(await timeIn(start), await timeIn(end));
  };
}

export async function readMat(blob: Blob, context: ReadContext): Promise<Stream> {
  if (latin1(await readBytes(blob, HEADER_BYTES - 2, HEADER_BYTES)) !== 'IM') {
    throw new Error('its MAT header is damaged or big-endian. Load it in MATLAB and save it again');
  }
  const arrays: StoredArray[] = [];
  for (const element of await elementsOf(blob.slice(HEADER_BYTES)))
    arrays.push(...(await arraysOf(element, 0)));
  const filled = arrays.filter(({ shape }) => !shape.includes(0));
  const columns = eventColumns(filled.map(columnsOfArray));
  if (columns) {
    const stream = tableStream(
      storedTable('MAT', columns, () => noteCutShort(context)),
      context,
    );
    return { ...stream, exposure: exposureIn(filled, stream) };
  }
  if (filled.length < arrays.length) return emptyStream('MAT', context);
  const found = arrays.map(({ name, shape }) => `${name} (${shape.join(' × ')})`).join(', ');
  throw new Error(
    `it has neither an N × 4 matrix nor vectors named t, x, y and p, but ${found || 'no numeric variables'}`,
  );
}
