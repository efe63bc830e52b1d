import type { NumberType } from '../bytes/numbers';
import { readers } from '../platform-readers';
import { firstRecording, namedUnit, roleOf } from './names';
import type { StoredColumn } from './stored-rows';
import { rowBlocks, type Table } from './table';

export interface StoredArray {
  name: string;
  /** The struct or cell that holds it. */
  parent?: string;
  blob: Blob;
  type: NumberType;
  start: number;
  shape: number[];
  isColumnMajor: boolean;
}

const MOST_COLUMNS = 8;

/** A vector is one column. A matrix has an event in each row, or else in each column. */
export function columnsOfArray(
  { name, blob, type, start, shape, isColumnMajor }: StoredArray,
  mayHoldPairs = /xy$/i.test(name),
): StoredColumn[] {
  const [height = 1, width = 1] = shape;
  if (shape.length > 2) return [];
  const [down, across] = isColumnMajor ? [1, height] : [width, 1];
  const isUpright =
    (width >= 4 && width <= MOST_COLUMNS && !(height === 4 && width > 4)) ||
    (height >= width && height !== 4) ||
    width === 1 ||
    (width === 2 && mayHoldPairs);
  const [rows, count, stride, step] = isUpright
    ? [height, width, down, across]
    : [width, height, across, down];
  if (count > MOST_COLUMNS || shape.includes(0)) return [];
  const names = count === 2 && /xy$/i.test(name) ? ['x', 'y'] : count === 1 ? [name] : [];
  return Array.from({ length: count }, (_, column) => {
    return {
      name: names[column],
      variable: name,
      blob,
      type,
      rows,
      start: start + column * step * type.bytes,
      stride: stride * type.bytes,
    };
  });
}

export function rowsPresent({ blob, type, start, stride, rows }: StoredColumn): number {
  return Math.min(rows, Math.max(Math.floor((blob.size - start - type.bytes) / stride) + 1, 0));
}

/** The events among a file's arrays: named vectors of one length, or else a matrix called "events" or the longest. */
export function eventColumns(arrays: StoredColumn[][]): StoredColumn[] | undefined {
  const rank = ([{ variable, rows }]: StoredColumn[]): number =>
    /^events?$/i.test(variable ?? '') ? Infinity : rows;
  const longestFirst = arrays.filter((array) => array.length > 0).sort((a, b) => rank(b) - rank(a));
  for (const array of longestFirst) {
    const named = longestFirst
      .flat()
      .filter(({ name, rows }) => rows === array[0].rows && (roleOf(name ?? '') || namedUnit(name ?? '')));
    const first = firstRecording(named);
    const used = longestFirst.filter((each) => each.some((column) => first?.includes(column))).flat();
    if (first) return named.filter((column) => used.includes(column));
    // A fifth column tells boxes from events.
    if (array.length >= 4) return array.slice(0, 5);
  }
  return undefined;
}

export function storedTable(format: string, columns: StoredColumn[], onCut: () => void): Table {
  const rows = Math.min(...columns.map(rowsPresent));
  if (rows < columns[0].rows) {
    if (rows === 0) throw new Error('it is cut short before its first event');
    onCut();
  }
  const names = columns.map(({ name }) => name ?? '');
  return {
    format,
    names,
    rows,
    blocks: () =>
      rowBlocks(
        rows,
        (start, end) => readers.readRows(columns, start, end),
        (start, end, layout) => readers.readEvents(columns, start, end, layout),
      ),
  };
}
