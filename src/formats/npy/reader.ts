import { isReadable } from '../bytes/numbers';
import { noteCutShort, type ReadContext, type Stream } from '../streams/stream';
import { columnsOfArray, eventColumns, storedTable } from '../table/arrays';
import { areLabelNames, LABELS } from '../table/labels';
import type { StoredColumn } from '../table/stored-rows';
import { rowBlocks } from '../table/table';
import { tableStream } from '../table/table-stream';
import { type NpyHeader, readNpyHeader, storedArray } from './header';

export function npyColumns(
  blob: Blob,
  header: NpyHeader,
  name: string,
  mayHoldPairs?: boolean,
): StoredColumn[] {
  const { fields, shape, start, recordBytes: stride } = header;
  if (!header.isStructured) return columnsOfArray(storedArray(blob, header, name), mayHoldPairs);
  if (areLabelNames(fields.map((field) => field.name))) throw new Error(LABELS);
  const rows = shape.reduce((product, length) => product * length, 1);
  return fields
    .filter(({ type }) => isReadable(type))
    .map(({ name: field, type, offset }) => ({
      name: field,
      blob,
      type,
      rows,
      stride,
      start: start + offset,
    }));
}

/** An interval without events is often saved as an empty list, of no particular shape. */
export function emptyStream(format: string, context: ReadContext): Stream {
  return tableStream({ format, blocks: () => rowBlocks(0, () => Promise.resolve([])) }, context);
}

export function wrongShape({ shape }: NpyHeader): string {
  return `its array has the shape (${shape.join(', ')}), and events need N × 4: time, x, y and polarity`;
}

export async function readNpy(blob: Blob, context: ReadContext): Promise<Stream> {
  const header = await readNpyHeader(blob);
  if (header.shape.includes(0)) return emptyStream('npy', context);
  const columns = eventColumns([npyColumns(blob, header, '')]);
  if (!columns) throw new Error(wrongShape(header));
  return tableStream(
    storedTable('npy', columns, () => noteCutShort(context)),
    context,
  );
}
