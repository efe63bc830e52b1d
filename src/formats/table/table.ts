import type { Events } from '../../events/events';
import { eventsOfColumns, type Layout } from './layout';

/** Columns of numbers, before it is known which is which. Text, npy, MAT and HDF5 all give this. */
export type Columns = Float64Array<ArrayBuffer>[];

export interface TableBlock {
  columns: Columns;
  reread: (layout: Layout) => Promise<Events>;
  progress: number;
}

export interface Table {
  format: string;
  /** One a column, where the file names them. */
  names?: string[];
  sensor?: { width: number; height: number };
  /** If it is known before they are read. */
  rows?: number;
  /** Added to every time. */
  offsetUs?: number;
  blocks(): AsyncIterable<TableBlock>;
}

export interface ColumnOrder {
  t: number;
  x: number;
  y: number;
  p: number;
}

const ROWS_PER_BLOCK = 2 ** 17;

/** The blocks of a table whose rows can be read from anywhere. */
export async function* rowBlocks(
  rows: number,
  readRows: (start: number, end: number) => Promise<Columns>,
  readEvents = async (start: number, end: number, layout: Layout): Promise<Events> =>
    eventsOfColumns(await readRows(start, end), layout),
): AsyncIterable<TableBlock> {
  for (let start = 0; start < rows; start += ROWS_PER_BLOCK) {
    const end = Math.min(start + ROWS_PER_BLOCK, rows);
    const reread = (layout: Layout): Promise<Events> => readEvents(start, end, layout);
    yield { columns: await readRows(start, end), reread, progress: end / rows };
  }
}
