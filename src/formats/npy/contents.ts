import { latin1 } from '../bytes/text';
import { type Format, HEAD_BYTES } from '../list';
import type { SourceFile } from '../source-file';
import { eventColumns, rowsPresent } from '../table/arrays';
import { areBoxes, areLabelNames, LABELS } from '../table/labels';
import { readRows } from '../table/stored-rows';
import { type NpyHeader, parseNpyHeader, readNpyHeader } from './header';
import { picturesIn } from './pictures';
import { npyColumns, wrongShape } from './reader';

/** What an npy file holds, if that is not events. A faulty header is left to the reader, which names the fault. */
export async function otherThanEvents(head: Uint8Array): Promise<Format | undefined> {
  let header: NpyHeader;
  try {
    header = parseNpyHeader(head);
  } catch {
    return undefined;
  }
  if (header.shape.includes(0)) return undefined;
  if (picturesIn(header)) return { role: 'image' };
  if (areLabelNames(header.fields.map(({ name }) => name))) return { role: 'foreign', reason: LABELS };
  const columns = eventColumns([npyColumns(new Blob([head.slice()]), header, '')]);
  if (!columns) return { role: 'other', reason: wrongShape(header) };
  const rows = header.isStructured || columns.length < 5 ? 0 : Math.min(...columns.map(rowsPresent));
  return rows > 0 && areBoxes(await readRows(columns, 0, rows))
    ? { role: 'foreign', reason: LABELS }
    : undefined;
}

/** For events in a file a column. EVIMO2 writes empty ones for its camera of frames. */
export async function columnsEntry(file: SourceFile): Promise<{ role: 'events' | 'other'; size: number }> {
  const head = await file.head(HEAD_BYTES);
  const isEmpty = /'shape': \(0,/.test(latin1(head)) && /(^|\/)dataset_events\.npy$/.test(file.path);
  const first = Number.isNaN(file.size) ? (await file.open()).size : file.size;
  const size = (file.columns ?? []).reduce((bytes, column) => bytes + (column.size || first), 0);
  return { role: isEmpty ? 'other' : 'events', size };
}

/** The rows of a list: an array of N, N × 1 or N × 2. */
export async function shortRows(blob: Blob): Promise<number[][]> {
  const columns = npyColumns(blob, await readNpyHeader(blob), '', true);
  if (columns.length === 0 || columns.length > 2) return [];
  const values = await readRows(columns, 0, columns[0].rows);
  return Array.from(values[0], (_, row) => values.map((column) => column[row]));
}
