/** A file of named arrays, as npz and MAT are: its events, the frames beside them, and what is left out. */

import { groupBy } from '../../contract/group-by';
import { readNumbers } from '../bytes/numbers';
import { listSome } from '../paths';
import { readBytes } from '../source-file';
import { noteCutShort, noteLeftOut, type ReadContext, type Stream } from '../streams/stream';
import { columnsOfArray, eventColumns, type StoredArray, storedTable } from './arrays';
import { isNamedLikeFrames, timesAmong } from './frame-stacks';
import { isPictureShape, readPicture, stackAxis } from './pictures';
import type { StoredColumn } from './stored-rows';
import { type StoredFrame, type TableStream, tableStream, withFrames } from './table-stream';

/** `columns` are given for an array of records. */
export type NamedArray = StoredArray & { columns?: StoredColumn[] };

interface Found {
  label: string;
  columns: StoredColumn[];
  arrays: NamedArray[];
}

/** Smaller arrays are settings and calibrations. */
const LARGEST_SETTING = 16;

const sizeOf = ({ shape }: StoredArray): number => shape.reduce((a, b) => a * b, 1);
const pathOf = ({ parent, name }: StoredArray): string => (parent ? `${parent}.${name}` : name);

export function describeArray(array: StoredArray): string {
  return `${pathOf(array)} (${array.shape.join(' × ')})`;
}

/** Every recording, the likeliest first. */
function recordingsIn(arrays: NamedArray[]): Found[] {
  const found: Found[] = [];
  for (const [parent, members] of groupBy(arrays, (array) => array.parent ?? '')) {
    const left = new Map(members.map((array) => [array, array.columns ?? columnsOfArray(array)]));
    for (
      let columns = eventColumns([...left.values()]);
      columns;
      columns = eventColumns([...left.values()])
    ) {
      const chosen = new Set(columns);
      const used = [...left].flatMap(([array, own]) => (own.some((each) => chosen.has(each)) ? [array] : []));
      for (const array of used) left.delete(array);
      const isFirstOfStruct =
        parent !== '' && used.length > 1 && !found.some((each) => each.label === parent);
      const label = isFirstOfStruct ? parent : used.map(pathOf).join(', ');
      found.push({ label, columns, arrays: used });
    }
  }
  const isNamed = ({ label, columns }: Found): boolean =>
    /event/i.test(label) || columns[0].name !== undefined;
  return found.sort(
    (a, b) => Number(isNamed(b)) - Number(isNamed(a)) || b.columns[0].rows - a.columns[0].rows,
  );
}

function chooseRecording(found: Found[], { path, report, isPerFrame }: ReadContext): Found {
  if (found.length === 1) return found[0];
  const chosen = report.decide({
    ...report.matterFor(path, 'variable', 'Events at'),
    options: Object.fromEntries(found.map(({ label }) => [label, label])),
    inferred: found[0].label,
    followsEarlier: true,
  });
  if (!isPerFrame) {
    const labels = listSome(found.map(({ label }) => label));
    report.note(`${path} holds several tables: ${labels}. ${chosen} was read; "Events at" chooses another.`);
  }
  return found.find(({ label }) => label === chosen) ?? found[0];
}

export async function valuesOf(array: StoredArray): Promise<Float64Array> {
  const { blob, type, start } = array;
  const count = sizeOf(array);
  const bytes = await readBytes(blob, start, start + count * type.bytes);
  return readNumbers(bytes, type, { offset: 0, stride: type.bytes, count });
}

/** A stack of frames, or a cell of them, with a vector of as many times. */
async function framesIn(arrays: NamedArray[]): Promise<{ frames: StoredFrame[]; used: NamedArray[] }> {
  const vectors = arrays.filter((array) => array.shape.includes(sizeOf(array)));
  const timesFor = (count: number): NamedArray | undefined =>
    timesAmong(vectors.filter((vector) => sizeOf(vector) === count));
  const pictures = arrays.filter((array) => array.shape.length >= 2 && isNamedLikeFrames(pathOf(array)));
  const cells = groupBy(
    pictures.filter(({ name, shape }) => name.endsWith('}') && isPictureShape(shape)),
    (array) => pathOf(array).replace(/\{\d+\}$/, ''),
  );
  const ways = [
    ...[...cells.values()].map((used) => ({
      used,
      count: used.length,
      read: (index: number) => readPicture(used[index]),
    })),
    ...pictures.flatMap((stack) =>
      stack.shape.flatMap((count) => {
        const axis = stackAxis(stack.shape, count);
        return axis === undefined
          ? []
          : [{ used: [stack], count, read: (index: number) => readPicture(stack, { axis, index }) }];
      }),
    ),
  ];
  for (const { used, count, read } of ways) {
    const times = timesFor(count);
    if (!times) continue;
    const frames = Array.from(await valuesOf(times), (time, index) => ({
      time,
      readFrame: () => read(index),
    }));
    return { frames: frames.filter(({ time }) => Number.isFinite(time)), used: [...used, times] };
  }
  return { frames: [], used: [] };
}

/** Undefined if none of the arrays can be events. */
export async function arrayStream(
  format: string,
  arrays: NamedArray[],
  context: ReadContext,
): Promise<{ stream: Stream; events: TableStream } | undefined> {
  const found = recordingsIn(arrays);
  if (found.length === 0) return undefined;
  const table = storedTable(format, chooseRecording(found, context).columns, () => noteCutShort(context));
  const events = tableStream(table, context);
  // Beside a folder's frames, only the events are wanted.
  if (context.frameSize) return { stream: events, events };
  const offered = new Set(found.flatMap((each) => each.arrays));
  const rest = arrays.filter((array) => !offered.has(array));
  const { frames, used } = await framesIn(rest);
  const taken = new Set(used);
  noteLeftOut(
    context,
    rest.filter((array) => !taken.has(array) && sizeOf(array) > LARGEST_SETTING).map(describeArray),
  );
  return { stream: withFrames(events, frames), events };
}
