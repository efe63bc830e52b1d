import type { Size } from '../../imaging/frame';
import { utf8 } from '../bytes/text';
import { namedOrder } from '../table/names';
import { fieldsOf, isNumeric, isWholeColumn } from './fields';

/** A comma goes last: beside any other separator it is a decimal comma. */
const SEPARATORS = ['\t', ';', '|', ' ', ','];
const COMMENT = /^\s*("?[#%]|\/\/)/;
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

/** A first row with one bad value is a row all the same, and must not pass for a title. */
function firstRowOf(lines: string[], separator: string): number {
  const whole = lines.findIndex((line) => isRow(line, separator));
  const width = whole < 0 ? 0 : fieldsOf(lines[whole], separator).length;
  return lines.findIndex(
    (line, index) =>
      index === whole || (numbersIn(line, separator) === 3 && fieldsOf(line, separator).length === width),
  );
}

function namesOf(line: string, separator: string): string[] | undefined {
  // "t [s]" is one name, even between spaces.
  const text = line
    .replace(/^[\s#%]*(?=\S)/, (lead) => lead.replace(/[ #%]/g, ''))
    .replace(/ +(?=[[(])/g, '');
  return [separator, ...SEPARATORS].map((each) => fieldsOf(text, each)).find((names) => namedOrder(names));
}

function sizeOf(preamble: string[]): Size | undefined {
  const text = preamble.join('\n');
  const pair = /^[\s#%"]*(?:(?:geometry|size|resolution|sensor)\W*)?(\d+)[ \t,;x×"]+(\d+)[ \t,;"]*$/im.exec(
    text,
  );
  const width = Number(pair?.[1] ?? /width\W*(\d+)/i.exec(text)?.[1]);
  const height = Number(pair?.[2] ?? /height\W*(\d+)/i.exec(text)?.[1]);
  return width > 0 && height > 0 ? { width, height } : undefined;
}

/** Undefined if the lines hold neither events nor a header for them. */
export function dialectOf(lines: string[]): Dialect | undefined {
  const sample = lines.slice(0, 2000);
  const rowCounts = SEPARATORS.map((separator) => sample.filter((line) => isRow(line, separator)).length);
  const separator = SEPARATORS[rowCounts.indexOf(Math.max(...rowCounts))];
  const firstRow = firstRowOf(sample, separator);
  const above = firstRow < 0 ? sample : sample.slice(0, firstRow);
  const columns = firstRow < 0 ? 4 : fieldsOf(sample[firstRow], separator).length;
  const headers = above.map((line) => namesOf(line, separator));
  // A sentence that mentions the four names is no header: its words do not line up with the columns.
  const header = headers.findLastIndex(
    (names, line) =>
      names && (names.length === columns || (!COMMENT.test(above[line]) && names.length <= columns + 1)),
  );
  if (firstRow < 0 && (header < 0 || !above.slice(header + 1).every(isBlankOrComment))) return undefined;
  const rows = sample.filter((line) => isRow(line, separator)).map((line) => fieldsOf(line, separator));
  const areWhole = (rows[0] ?? []).map((_, column) => isWholeColumn(rows.map((row) => row[column] ?? '')));
  return {
    separator,
    areWhole,
    preamble: above.length,
    columns,
    names: headers[header],
    sensor: sizeOf(above),
  };
}

export function looksLikeEventText(head: Uint8Array): boolean {
  if (head.includes(0)) return false;
  const lines = utf8(head).split(LINE_BREAK);
  const dialect = dialectOf(lines);
  // Calibration files are rows of numbers too, but wider.
  return dialect !== undefined && (dialect.names !== undefined || dialect.columns <= 6);
}
