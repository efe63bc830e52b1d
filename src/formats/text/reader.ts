import type { Events } from '../../events/events';
import { utf8 } from '../bytes/text';
import { readBytes } from '../source-file';
import { noteCutShort, type ReadContext, type Stream } from '../streams/stream';
import { eventsOfColumns, type Layout } from '../table/layout';
import { namedOrder, nanosecondColumn } from '../table/names';
import type { Columns, TableBlock } from '../table/table';
import { tableStream } from '../table/table-stream';
import { type Dialect, dialectOf, isBlankOrComment, LINE_BREAK } from './dialect';
import { fieldsOf, numberOf } from './fields';

const BLOCK_BYTES = 2 ** 20;
const STEADY_ROWS = 20;
const LINE_FEED = 10;
const RETURN = 13;

/** The bytes from `start` to the last line break within a block, or to the end of the file. */
async function wholeLines(blob: Blob, start: number): Promise<Uint8Array> {
  const bytes = await readBytes(blob, start, start + BLOCK_BYTES);
  if (start + bytes.length === blob.size) return bytes;
  const end = bytes.lastIndexOf(LINE_FEED) + 1 || bytes.lastIndexOf(RETURN) + 1;
  if (end === 0) throw new Error('it has a line longer than 1 MiB, where one event a line is expected');
  return bytes.subarray(0, end);
}

/** Where time comes last, a cut leaves a row that looks whole: but its time is short and falls back. */
function endsMidNumber(lines: string[], { separator }: Dialect): boolean {
  const fields = lines.slice(-STEADY_ROWS - 1).map((line) => fieldsOf(line, separator).at(-1)?.trim() ?? '');
  const values = fields.map((field) => numberOf(field));
  if (values.length <= STEADY_ROWS || fields[STEADY_ROWS].length >= fields[STEADY_ROWS - 1].length)
    return false;
  const rises = values.slice(1, STEADY_ROWS).every((value, row) => value >= values[row]);
  return rises && new Set(values).size > 3 && values[STEADY_ROWS] < values[STEADY_ROWS - 1];
}

function parseLines(lines: string[], firstLine: number, dialect: Dialect, onCut: () => void): Columns {
  const named = dialect.names && namedOrder(dialect.names);
  const used = named
    ? [...Object.values(named), nanosecondColumn(dialect.names ?? [], named) ?? named.t]
    : [0, 1, 2, 3].map((column) => column + dialect.indexColumns);
  const columns = Array.from({ length: Math.max(...used) + 1 }, () => new Float64Array(lines.length));
  let rows = 0;
  for (let index = Math.max(dialect.preamble - firstLine, 0); index < lines.length; index++) {
    const line = lines[index];
    const fields = fieldsOf(line, dialect.separator);
    let isRow = true;
    for (const column of used) {
      const value = column < fields.length ? numberOf(fields[column], dialect.areWhole[column]) : NaN;
      columns[column][rows] = value;
      isRow &&= Number.isFinite(value);
    }
    if (isRow && index === lines.length - 1 && endsMidNumber(lines, dialect)) onCut();
    else if (isRow) rows++;
    else if (isBlankOrComment(line) || namedOrder(fields)) continue;
    // Only the file's last line can lack its line break.
    else if (index === lines.length - 1) onCut();
    else
      throw new Error(
        `line ${firstLine + index + 1}, "${line.slice(0, 60)}", does not give time, x, y and polarity`,
      );
  }
  return columns.slice(dialect.indexColumns).map((column) => column.subarray(0, rows));
}

export async function readText(blob: Blob, context: ReadContext): Promise<Stream> {
  const linesOf = (bytes: Uint8Array): string[] => utf8(bytes).split(LINE_BREAK);
  const dialect = dialectOf(linesOf(await wholeLines(blob, 0)));
  if (!dialect) throw new Error('it has no rows of time, x, y and polarity');
  const parse = (lines: string[], firstLine: number): Columns =>
    parseLines(lines, firstLine, dialect, () => noteCutShort(context));
  const later =
    (start: number, firstLine: number) =>
    async (layout: Layout): Promise<Events> =>
      eventsOfColumns(parse(linesOf(await wholeLines(blob, start)), firstLine), layout);

  async function* blocks(): AsyncIterable<TableBlock> {
    for (let start = 0, firstLine = 0; start < blob.size; ) {
      const bytes = await wholeLines(blob, start);
      const lines = linesOf(bytes);
      const progress = (start + bytes.length) / blob.size;
      yield { columns: parse(lines, firstLine), reread: later(start, firstLine), progress };
      start += bytes.length;
      firstLine += lines.length - 1;
    }
  }

  return tableStream({ format: 'Text', names: dialect.names, sensor: dialect.sensor, blocks }, context);
}
