import type { Size } from '../../imaging/frame';
import { utf8 } from '../bytes/text';
import { namedOrder } from '../table/names';

/** A comma goes last: beside any other separator it is a decimal comma. */
const SEPARATORS = ['\t', ';', '|', ' ', ','];
const WORDS: Record<string, number | undefined> = { true: 1, false: 0, on: 1, off: 0 };
const COMMENT = /^\s*("?[#%]|\/\/)/;
export const LINE_BREAK = /\r\n|\r|\n/;

export interface Dialect {
  separator: string;
  /** How many lines come before the first row of events. */
  preamble: number;
  columns: number;
  names?: string[];
  sensor?: Size;
}

export function fieldsOf(line: string, separator: string): string[] {
  // Quotes protect only one thing in a table of numbers: a decimal comma.
  const plain = line.includes('"')
    ? line.replace(/"([^"]*)"/g, (_, text: string) => text.replaceAll(',', '.'))
    : line;
  if (separator === ' ') return plain.trim().split(/\s+/);
  const fields = plain.split(separator);
  while (fields.at(-1)?.trim() === '') fields.pop();
  return fields;
}

export function numberOf(field: string): number {
  const value = Number(field);
  if (value === 0 && field.trim() === '') return NaN;
  if (!Number.isNaN(value)) return value;
  return WORDS[field.trim().toLowerCase()] ?? Number(field.replace(',', '.').replace('−', '-'));
}

export function isBlankOrComment(line: string): boolean {
  return /^[\s,;|"]*$/.test(line) || COMMENT.test(line);
}

function isRow(line: string, separator: string): boolean {
  return (
    !COMMENT.test(line) &&
    fieldsOf(line, separator).filter((field) => Number.isFinite(numberOf(field))).length >= 4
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
  const firstRow = sample.findIndex((line) => isRow(line, separator));
  const above = firstRow < 0 ? sample : sample.slice(0, firstRow);
  const columns = firstRow < 0 ? 4 : fieldsOf(sample[firstRow], separator).length;
  const headers = above.map((line) => namesOf(line, separator));
  // A sentence that mentions the four names is no header: its words do not line up with the columns.
  const header = headers.findLastIndex(
    (names, line) =>
      names && (names.length === columns || (!COMMENT.test(above[line]) && names.length <= columns + 1)),
  );
  if (firstRow < 0 && (header < 0 || !above.slice(header + 1).every(isBlankOrComment))) return undefined;
  return { separator, preamble: above.length, columns, names: headers[header], sensor: sizeOf(above) };
}

export function looksLikeEventText(head: Uint8Array): boolean {
  if (head.includes(0)) return false;
  const lines = utf8(head).split(LINE_BREAK);
  const dialect = dialectOf(lines);
  // Calibration files are rows of numbers too, but wider.
  return dialect !== undefined && (dialect.names !== undefined || dialect.columns <= 6);
}
