import { type Task, UNWATCHED } from '../../contract/task';
import { BlobReader } from '../bytes/blob-reader';
import { inflate, reportedTo } from '../bytes/inflate';
import { latin1 } from '../bytes/text';
import { viewOf } from '../bytes/view';
import { statedExposure } from '../exposures';
import { emptyStream } from '../npy/reader';
import { listSome } from '../paths';
import { readBytes } from '../source-file';
import type { ReadContext, Stream } from '../streams/stream';
import { arrayStream, describeArray, valuesOf } from '../table/array-stream';
import type { StoredArray } from '../table/arrays';
import type { TableStream } from '../table/table-stream';

const HEADER_BYTES = 128;
const MATRIX = 14;
const COMPRESSED = 15;
const CELL_CLASS = 1;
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
const MOST_ELEMENTS = 100_000;
const DEEPEST_NESTING = 8;
const START_NAME = /^((exposure|t|time)_?)?(start|begin)(_?(time(stamp)?|ts?))?$/i;
const END_NAME = /^((exposure|t|time)_?)?(end|stop)(_?(time(stamp)?|ts?))?$/i;

interface Element {
  type: number;
  data: Blob;
}

async function elementsOf(blob: Blob): Promise<Element[]> {
  const elements: Element[] = [];
  const reader = new BlobReader(blob, 2 ** 10);
  for (let offset = 0; offset + 8 <= blob.size; ) {
    if (elements.length === MOST_ELEMENTS)
      throw new Error(`it has over ${MOST_ELEMENTS} arrays in one place`);
    const tag = viewOf(await reader.read(offset, 8));
    const type = tag.getUint16(0, true);
    // Zeros pad some files.
    if (type === 0) break;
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

/** Where an array lies. A field or a cell has no name of its own. */
interface Place {
  depth: number;
  name?: string;
  parent?: string;
  task: Task;
}

/** The fields of each of a struct's elements, which follow one another. */
async function fieldArrays(
  [lengthElement, namesElement, ...fields]: Element[],
  place: Place,
): Promise<StoredArray[]> {
  if (!namesElement) return [];
  const length = viewOf(await smallBytes(lengthElement)).getInt32(0, true);
  const text = latin1(await smallBytes(namesElement));
  const count = Math.floor(text.length / length);
  if (!(length > 0 && count > 0)) return [];
  const arrays: StoredArray[] = [];
  for (const [index, field] of fields.entries()) {
    const name = text.slice((index % count) * length, ((index % count) + 1) * length).split('\0')[0];
    const parent = fields.length > count ? `${place.parent}(${Math.floor(index / count) + 1})` : place.parent;
    for (const array of await arraysOf(field, { ...place, name, parent })) arrays.push(array);
  }
  return arrays;
}

/** The numeric arrays in a variable, which may be a cell, or a struct such as events.x, events.y and so on. */
async function arraysOf({ type, data }: Element, place: Place): Promise<StoredArray[]> {
  const { parent, task } = place;
  const depth = place.depth + 1;
  await task.step('Opening');
  if (type === COMPRESSED && place.depth === 0) {
    const [inner] = await elementsOf(await inflate(data, 'deflate', reportedTo(task)));
    return inner ? arraysOf(inner, { depth, task }) : [];
  }
  const [flags, dimensions, nameElement, ...values] = type === MATRIX ? await elementsOf(data) : [];
  if (values.length === 0 || depth > DEEPEST_NESTING) return [];
  const [arrayClass] = await smallBytes(flags);
  const { buffer, length } = await smallBytes(dimensions);
  const shape = [...new Uint32Array(buffer, 0, length >> 2)];
  const name = place.name ?? latin1(await smallBytes(nameElement));
  if (arrayClass === STRUCT_CLASS)
    return fieldArrays(values, { depth, task, parent: parent ? `${parent}.${name}` : name });
  if (arrayClass === CELL_CLASS) {
    const cells: StoredArray[][] = [];
    for (const [index, cell] of values.entries())
      cells.push(await arraysOf(cell, { depth, task, parent, name: `${name}{${index + 1}}` }));
    return cells.flat();
  }
  const code = NUMBER_CODES[values[0].type];
  if (!code || arrayClass < FIRST_NUMERIC_CLASS) return [];
  const numberType = { code, bytes: Number(code[1]), isLittleEndian: true };
  return [{ name, parent, shape, type: numberType, blob: values[0].data, start: 0, isColumnMajor: true }];
}

/** Scalars such as start_timestamp and end_timestamp, in the unit of the events' times. */
function exposureIn(arrays: StoredArray[], stream: TableStream): Stream['exposure'] {
  const [start, end] = [START_NAME, END_NAME].map((pattern) =>
    arrays.find(({ name, shape }) => pattern.test(name) && shape.every((length) => length === 1)),
  );
  if (!start || !end) return undefined;
  const timeIn = async (array: StoredArray): Promise<number> =>
    stream.toMicroseconds((await valuesOf(array))[0]);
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
  const variables: StoredArray[][] = [];
  for (const element of await elementsOf(blob.slice(HEADER_BYTES)))
    variables.push(await arraysOf(element, { depth: 0, task: context.task ?? UNWATCHED }));
  const arrays = variables.flat();
  const filled = arrays.filter(({ shape }) => !shape.includes(0));
  const found = await arrayStream('MAT', filled, context);
  if (found) return { ...found.stream, exposure: exposureIn(filled, found.events) };
  if (filled.length < arrays.length) return emptyStream('MAT', context);
  throw new Error(
    `it has neither an N × 4 matrix nor vectors named t, x, y and p, but ${listSome(arrays.map(describeArray)) || 'no numeric variables'}`,
  );
}
