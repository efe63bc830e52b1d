/** A list of frame times whose header names its columns, such as "frame_id,timestamp,filename". */
import { hasImageName, nameOf } from '../paths';
import { namedUnit, type TimeUnit, wordsOf } from '../table/names';
import { fieldsOf, numberOf } from '../text/fields';

export interface TimeRow {
  /** A time, or an exposure's start and end. Without a header, other columns lie among them. */
  numbers: number[];
  /** In lower case, or empty. */
  name: string;
  /** The frame's number, where a column says so. */
  id?: number;
}

export interface TimeList {
  rows: TimeRow[];
  /** What a header says. */
  areExposures?: boolean;
  unit?: TimeUnit;
}

const SEPARATORS = ['\t', ';', '|', ',', ' '];

export function frameName(text: string): string {
  return nameOf(text.trim().replaceAll('\\', '/').replace(/["']/g, '')).toLowerCase();
}

function readColumns(names: string[], table: string[][]): TimeList | undefined {
  const find = (word: RegExp): number =>
    names.findIndex((name) => wordsOf(name).some((each) => word.test(each)));
  const [start, end, id] = [/^(start|begin)$/, /^(end|stop)$/, /^(id|index|idx|number|frame|seq)$/].map(find);
  const time = names.findIndex(
    (name) =>
      wordsOf(name).some((word) => /^(t|ts|times?|timestamps?|stamp)$/.test(word)) &&
      !/^\W*expos\w*\W?time\b/i.test(name),
  );
  const areExposures = start >= 0 && end >= 0;
  const columns = areExposures ? [start, end] : [time];
  if (columns[0] < 0) return undefined;
  const rows = table.map((fields) => ({
    numbers: columns.map((column) => numberOf(fields[column])),
    name: frameName(fields.find((field) => hasImageName(frameName(field))) ?? ''),
    id: id >= 0 && !columns.includes(id) ? numberOf(fields[id]) : undefined,
  }));
  const isWhole = rows.every(({ numbers }) => numbers.every(Number.isFinite));
  return isWhole ? { rows, areExposures, unit: namedUnit(names[columns[0]]) } : undefined;
}

/** Undefined unless a header lines up with all the rows under it. */
export function parseTimeTable(lines: string[]): TimeList | undefined {
  const filled = lines.filter((line) => !/^[\s,;|]*$/.test(line));
  for (const [place, line] of filled.slice(0, 8).entries()) {
    const header = line.replace(/^[ #%]+/, '').replace(/ +(?=[[(])/g, '');
    if (!/\p{L}/u.test(header)) continue;
    const body = filled.slice(place + 1).filter((row) => !row.startsWith('#'));
    const separator = SEPARATORS.find((each) => header.includes(each)) ?? ';';
    const names = fieldsOf(header, separator);
    const table = body.map((row) => fieldsOf(row, separator));
    const isAligned = table.length > 0 && table.every((fields) => fields.length === names.length);
    const isRow = names.some((name) => Number.isFinite(numberOf(name)));
    const list = isAligned && !isRow && readColumns(names, table);
    if (list) return list;
  }
  return undefined;
}
