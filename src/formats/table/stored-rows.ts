import type { Events } from '../../events/events';
import { type NumberType, readNumbers } from '../bytes/numbers';
import { readBytes } from '../source-file';
import { eventsOfColumns, type Layout } from './layout';
import type { Columns } from './table';

/** One column of numbers that lies in a file at a regular stride. */
export interface StoredColumn {
  name?: string;
  /** The array that it is a part of. */
  variable?: string;
  blob: Blob;
  type: NumberType;
  start: number;
  stride: number;
  /** As the header has it. The file may hold fewer. */
  rows: number;
}

export async function readRows(columns: StoredColumn[], first: number, end: number): Promise<Columns> {
  const count = end - first;
  let held: { blob: Blob; from: number; bytes: Uint8Array } | undefined;
  const values: Columns = [];
  for (const { blob, type, start, stride } of columns) {
    const from = start + first * stride;
    const to = from + (count - 1) * stride + type.bytes;
    // Interleaved columns share one read.
    if (held?.blob !== blob || from < held.from || to > held.from + held.bytes.length) {
      held = { blob, from, bytes: await readBytes(blob, from, to + stride) };
    }
    values.push(readNumbers(held.bytes, type, { offset: from - held.from, stride, count }));
  }
  return values;
}

export async function readEvents(
  columns: StoredColumn[],
  first: number,
  end: number,
  layout: Layout,
): Promise<Events> {
  return eventsOfColumns(await readRows(columns, first, end), layout);
}
