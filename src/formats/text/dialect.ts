import type { Size } from '../../imaging/frame';
import { utf8 } from '../bytes/text';
import { namedOrder } from '../table/names';
import { fieldsOf, isNumeric, isWholeColumn } from './fields';

/** A comma goes last: beside any other separator it is a decimal comma. */
const SEPARATORS = ['\t', ';', '|', ' ', ','];
/** A spreadsheet's #N/A or #VALUE! is a bad value, not a comment. */
const COMMENT = /^\s*"?(#(?!N\/A|[A-Z/0]+[!?])|%|\/\/)/;
export const LINE_BREAK = /\r\n|\r|\n/;

export interface Dialect {
  separator: string;
  /** How many lines come before the first row of events. */
  preamble: number;
  columns: number;
  /** For each column, whether a point or comma in it separates thousands. */
  areWhole: boolean[];
  names?: string[];
  sensor?: Size;
}

export function isBlankOrComment(line: string): boolean {
  return /^[\s,;|"]*$/.test(line) || COMMENT.test(line);
}

function numbersIn(line: string, separator: string): number {
  return COMMENT.test(line) ? 0 : fieldsOf(line, separator).filter(isNumeric).length;
}

function isRow(line: string, separator: string): boolean {
  return numbersIn(line, separator) >= 4;
}

/** A title with numbers in it is no row, and a first row with one bad value is no title. */
function firstRowOf(lines: string[], rows: string[][], separator: string): number {
  const typical = rows.at(rows.length >> 1);
  return lines.findIndex((line) => {
    const width = fieldsOf(line, separator).length;
    const numbers = numbersIn(line, separator);
    return typical !== undefined && numbers >= 3 && (width === typical.length || width === numbers);
  });
}

function namesOf(line: string, separator: string): string[] | undefined {
  // "t [s]" is one name, even between spaces.
  const text = line
    .replace(/^[\s#%]*(?=\S)/, (lead) => lead.replace(/[ #%]/g, ''))
    .replace(/ +(?=[[(])/g, '');
  return [separator, ...SEPARATORS].map((each) => fieldsOf(text, each)).find((names) => namedOrder(names));
}

/** A line of two numbers may also be height and width, or the table's rows and columns. */
function sizeOf(preamble: string[], rows: string[][]): Size | undefined {
  const text = preamble.join('\n');
  const pair = /^[\s#%"]*(?:(?:geometry|size|resolution|sensor)\W*)?(\d+)[ \t,;x×"]+(\d+)[ \t,;"]*$/im.exec(
    text,
  );
  const first = Number(pair?.[1] ?? /width\W*(\d+)/i.exec(text)?.[1]);
  const second = Number(pair?.[2] ?? /height\W*(\d+)/i.exec(text)?.[1]);
  if (!(first > 0 && second > 0) || (pair && second === rows[0]?.length)) return undefined;
  // Sensors are wider than they are tall.
  return pair && first < second ? { width: second, height: first } : { width: first, height: second };
}

/** R and pandas write a row number that the header has no name for. */
function withIndexName(names: string[] | undefined, rows: string[][]): string[] | undefined {
  const counts =
    rows.length > 1 && rows.slice(1, 20).every((row, index) => Number(row[0]) === Number(rows[index][0]) + 1);
  return names && counts && names.length === rows[0].length - 1 ? ['', ...names] : names;
}

/** Undefined if the lines hold neither events nor a header for them. */
export function dialectOf(lines: string[]): Dialect | undefined {
  const sample = lines.slice(0, 2000);
  const rowsBy = (separator: string, from = 0): string[][] =>
    sample
      .slice(from)
      .filter((line) => isRow(line, separator))
      .map((line) => fieldsOf(line, separator));
  const rowCounts = SEPARATORS.map((each) => rowsBy(each).length);
  const separator = SEPARATORS[rowCounts.indexOf(Math.max(...rowCounts))];
  const firstRow = firstRowOf(sample, rowsBy(separator), separator);
  const above = firstRow < 0 ? sample : sample.slice(0, firstRow);
  const rows = rowsBy(separator, above.length);
  const columns = rows[0]?.length ?? 4;
  const headers = above.map((line) => namesOf(line, separator));
  // A sentence that mentions the four names is no header: its words do not line up with the columns.
  const header = headers.findLastIndex(
    (names, line) =>
      names && (names.length === columns || (!COMMENT.test(above[line]) && names.length <= columns + 1)),
  );
  if (firstRow < 0 && (header < 0 || !above.slice(header + 1).every(isBlankOrComment))) return undefined;
  return {
    separator,
    columns,
    preamble: above.length,
    areWhole: (rows[0] ?? []).map((_, column) => isWholeColumn(rows.map((row) => row[column] ?? ''))),
    names: withIndexName(headers[header], rows),
    sensor: sizeOf(above, rows),
  };
}

export function looksLikeEventText(head: Uint8Array): boolean {
  if (head.includes(0)) return false;
  const lines = utf8(head).split(LINE_BREAK);
  const dialect = dialectOf(lines);
  // Calibration files are rows of numbers too, but wider.
  return dialect !== undefined && (dialect.names !== undefined || dialect.columns <= 6);
}
