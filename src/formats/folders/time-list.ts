/** Lists of frame times: "time", "index time", "start end" or "index start end", each perhaps with a path. */
import type { Report } from '../report';
import type { TimeUnit } from '../table/names';
import { MICROSECONDS, UNIT_LABELS } from '../table/time-unit';
import { LINE_BREAK } from '../text/dialect';
import { numberOf } from '../text/fields';
import { frameName, parseTimeTable, type TimeList, type TimeRow } from './time-table';

const POINT_NUMBER = /^["']?(\d+(?:\.\d+)?(?:e[+-]?\d+)?)["']?(?:[\s,;]+|$)/i;
const ANY_NUMBER = /^["']?(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)["']?(?:[\s,;]+|$)/i;
const LEADING_PATH = /^(["']?[^\s,;]+\.(?:png|jpe?g|webp|tiff?|bmp)["']?)[\s,;]+/i;
/** Unix time has been above this in microseconds since 2001. */
const EPOCH_US = 1e15;

function rowsOf(text: string, number: RegExp): TimeRow[] {
  return text.split(LINE_BREAK).flatMap((line) => {
    const numbers: number[] = [];
    const [lead = '', path] = LEADING_PATH.exec(line.trim()) ?? [];
    let rest = line.trim().slice(lead.length);
    for (let match = number.exec(rest); match; match = number.exec(rest)) {
      numbers.push(numberOf(match[1]));
      rest = rest.slice(match[0].length);
    }
    return numbers.length > 0 ? [{ numbers, name: frameName(path ?? rest) }] : [];
  });
}

/** The last two columns are a start and an end if they run on one clock, and the first of them is no index. */
function looksLikeExposures(rows: TimeRow[]): boolean {
  const pairs = rows.map(({ numbers }) => numbers.slice(-2));
  if (pairs.length === 0 || !pairs.every(([start, end]) => end >= start)) return false;
  const [first, last] = [pairs[0], pairs[pairs.length - 1]];
  // Beside a start near zero, a Unix time is no end.
  if (pairs.length === 1) return first[1] - first[0] < 1e9;
  const pace = (last[1] - first[1]) / (last[0] - first[0]);
  return (
    pace > 0.5 &&
    pace < 2 &&
    !pairs.every(([start], row) => Number.isInteger(start) && start === first[0] + row)
  );
}

/** The first column counts up by one, and the last rises. */
function hasIndex(rows: TimeRow[]): boolean {
  const follows = ({ numbers }: TimeRow, row: number): boolean => {
    const before = rows[row].numbers;
    return (
      numbers.length > 1 &&
      numbers[0] === before[0] + 1 &&
      numbers[numbers.length - 1] > before[before.length - 1]
    );
  };
  return rows.length > 1 && rows.slice(1).every(follows);
}

/** A comma between digits is a decimal one, unless it evidently parts a start from an end, or an index from a time. */
export function parseTimeList(text: string): TimeList {
  const table = parseTimeTable(text.split(LINE_BREAK));
  if (table) return table;
  const parted = rowsOf(text, POINT_NUMBER);
  const isParted = (looksLikeExposures(parted) || hasIndex(parted)) && !/,0\d|\d[ \t;]+\d+,\d/.test(text);
  const rows = isParted ? parted : rowsOf(text, ANY_NUMBER);
  return { rows: hasIndex(rows) ? rows.map((row) => ({ ...row, id: row.numbers[0] })) : rows };
}

/** Frames are taken to lie between about a millisecond and two seconds apart. A lone one is judged as events are. */
function unitOf(times: number[], isWhole: boolean): TimeUnit {
  if (times.length === 1) {
    if (times[0] > 1000 * EPOCH_US) return 'ns';
    if (times[0] > EPOCH_US / 1000 && times[0] < EPOCH_US / 100) return 'ms';
    return isWhole ? 'us' : 's';
  }
  const sorted = times.toSorted((a, b) => a - b);
  const step = (sorted[sorted.length - 1] - sorted[0]) / (sorted.length - 1);
  if (!(step >= 2)) return 's';
  return step < 500 ? 'ms' : step < 2e6 ? 'us' : 'ns';
}

/** Each row's start and end in microseconds. They are equal where the list gives one time a frame. */
export function decideSpans(
  { rows, ...stated }: TimeList,
  report: Report,
): { spans: { from: number; to: number }[]; areExposures: boolean } {
  const areExposures =
    rows.every(({ numbers }) => numbers[numbers.length - 1] >= numbers[numbers.length - 2]) &&
    report.decide({
      id: 'frameTimeColumns',
      label: 'Listed times are',
      options: { exposure: "An exposure's start and end", time: 'An index and a time' },
      inferred: (stated.areExposures ?? looksLikeExposures(rows)) ? 'exposure' : 'time',
    }) === 'exposure';
  const listed = rows.map(({ numbers }) => numbers.slice(areExposures ? -2 : -1));
  const unit = report.decide({
    id: 'frameTimeUnit',
    label: 'Frame time unit',
    options: UNIT_LABELS,
    inferred:
      stated.unit ??
      unitOf(
        listed.map(([start]) => start),
        listed.flat().every(Number.isInteger),
      ),
  });
  const inMicroseconds = (time: number): number => Math.round(time * MICROSECONDS[unit]);
  const spans = listed.map(([start, end = start]) => ({
    from: inMicroseconds(start),
    to: inMicroseconds(end),
  }));
  return { spans, areExposures };
}
