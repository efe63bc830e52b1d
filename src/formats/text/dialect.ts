import type { Size } from '../../imaging/frame';
import { utf8 } from '../bytes/text';
import { areBoxes, areLabelNames, spareColumns } from '../table/labels';
import { namedOrder } from '../table/names';
import { fieldsOf, isNumeric, isWholeColumn, numberOf } from './fields';

/** A comma goes last: beside any other separator it is a decimal comma. */
const SEPARATORS = ['\t', ';', '|', ' ', ','];
/** A spreadsheet's #N/A or #VALUE! is a bad value, not a comment. */
const COMMENT = /^\s*"?(#(?!N\/A|[A-Z/0]+[!?])|%|\/\/)/;
/** pandas names the columns of a plain array by number, perhaps after an index for each time it was saved. */
const NUMBERED_HEADER = /^(?:(?:|index|level_0|Unnamed:,?0(?:\.\d+)?),)*(0,1,2,3(?:,4(?:,5)?)?)$/i;
export const LINE_BREAK = /\r\n|\r|\n/;

export interface Dialect {
  separator: string;
  /** How many lines come before the first row of events. */
  preamble: number;
  columns: number;
  /** How many columns number the rows, where no header tells what the others are. */
  indexColumns: number;
  isLabels: boolean;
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

/** Without a comment's mark. "t [s]" is one name, even between spaces. */
function nameText(line: string): string {
  return line.replace(/^[\s#%]*(?=\S)/, (lead) => lead.replace(/[ #%]/g, '')).replace(/ +(?=[[(])/g, '');
}

function namesOf(line: string, separator: string): string[] | undefined {
  const text = nameText(line);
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

/** The sample's last row may be cut. */
function wholeRows(rows: string[][]): string[][] {
  return rows.length > 2 ? rows.slice(0, -1) : rows;
}

function countsRows(rows: string[][]): boolean {
  return (
    rows.length > 1 && rows.slice(1).every((row, index) => Number(row[0]) === Number(rows[index][0]) + 1)
  );
}

/** Times may count up by one too, but then no later column rises. */
function startsWithIndex(rows: string[][]): boolean {
  const whole = wholeRows(rows);
  const rises = (column: number): boolean => {
    const values = whole.map((row) => numberOf(row[column] ?? ''));
    return values[values.length - 1] > values[0] && values.every((value, row) => value >= values[row >> 1]);
  };
  return countsRows(whole) && [1, 2, 3, 4].some(rises);
}

/** The words of a line, if there is one for each column. */
function titlesOf(line: string | undefined, rows: string[][], separator: string): string[] {
  const titles = withIndexName(fieldsOf(nameText(line ?? ''), separator), rows) ?? [];
  return titles.length === rows[0]?.length && !titles.some(isNumeric) ? titles : [];
}

/** Beside t, x and y, a column of two values is the polarity under any name but a label's. */
function withPolarityName(titles: string[], rows: string[][]): string[] | undefined {
  const isTwoValued = (column: number): boolean => {
    const values = new Set(rows.map((row) => numberOf(row[column] ?? '')));
    return values.size <= 2 && [...values].every(Number.isFinite);
  };
  const column = spareColumns(titles)?.find(isTwoValued);
  return column === undefined ? undefined : titles.with(column, `polarity (${titles[column].trim()})`);
}

/** A header that names labels, boxes in pixels, or YOLO's rows: a class, and a box in fractions of the picture. */
function areLabels(titles: string[], rows: string[][]): boolean {
  const whole = wholeRows(rows);
  const columns = (whole[0] ?? []).map((_, column) => whole.map((row) => numberOf(row[column] ?? '')));
  if (areLabelNames(titles) || (!withPolarityName(titles, whole) && areBoxes(columns))) return true;
  const isFraction = (field: string): boolean => numberOf(field) > 0 && numberOf(field) < 1;
  const isBox = (row: string[]): boolean => row.length >= 5 && row.slice(1, 5).filter(isFraction).length >= 3;
  return rows.length > 0 && rows.slice(0, 10).every(isBox);
}

/** R and pandas write a row number that the header has no name for. */
function withIndexName(names: string[] | undefined, rows: string[][]): string[] | undefined {
  return names && countsRows(rows.slice(0, 20)) && names.length === rows[0].length - 1
    ? ['', ...names]
    : names;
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
  const top = firstRowOf(sample, rowsBy(separator), separator);
  const numbered =
    top < 0 ? undefined : NUMBERED_HEADER.exec(fieldsOf(sample[top], separator).join().replaceAll(' ', ''));
  const firstRow = numbered ? top + 1 : top;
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
  const titles = titlesOf(
    above.findLast((line) => line.trim() !== ''),
    rows,
    separator,
  );
  const names = withIndexName(headers[header], rows) ?? withPolarityName(titles, rows);
  const indexColumns = numbered ? columns - numbered[1].split(',').length : Number(startsWithIndex(rows));
  return {
    separator,
    columns,
    indexColumns: names || columns <= 4 ? 0 : Math.max(indexColumns, 0),
    isLabels: header < 0 && areLabels(titles, numbered ? rows.map((row) => row.slice(indexColumns)) : rows),
    preamble: above.length,
    areWhole: (rows[0] ?? []).map((_, column) => isWholeColumn(rows.map((row) => row[column] ?? ''))),
    names,
    sensor: sizeOf(above, rows),
  };
}

export function tableIn(head: Uint8Array): 'events' | 'labels' | undefined {
  const dialect = head.includes(0) ? undefined : dialectOf(utf8(head).split(LINE_BREAK));
  if (dialect?.isLabels) return 'labels';
  // Calibration files are rows of numbers too, but wider.
  return dialect && (dialect.names !== undefined || dialect.columns <= 6) ? 'events' : undefined;
}
