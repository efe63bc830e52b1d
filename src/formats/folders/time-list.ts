/** Lists of frame times: "time" or "start end", perhaps with an index, a path and other numbers. */
import { hasImageName } from '../paths';
import type { Report } from '../report';
import type { TimeUnit } from '../table/names';
import { MICROSECONDS, UNIT_LABELS } from '../table/time-unit';
import { LINE_BREAK } from '../text/dialect';
import { numberOf } from '../text/fields';
import { decideTimeColumn, indexColumn, isOutOfStep, looksLikeExposures } from './time-columns';
import { frameName, parseTimeTable, type TimeList, type TimeRow } from './time-table';

const POINT_NUMBER = /^["']?(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)["']?(?:[\s,;]+|$)/i;
const ANY_NUMBER = /^["']?(-?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)["']?(?:[\s,;]+|$)/i;
const LEADING_PATH = /^(["']?[^\s,;]+\.(?:png|jpe?g|webp|tiff?|bmp)["']?)[\s,;]+/i;
/** pandas names the columns of a plain array by number. */
const NUMBERED_HEADER = /^\s*0([,;\t ]1([,;\t ]2([,;\t ]3)?)?)?[\r\n]/;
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

function headerless(text: string): TimeRow[] {
  const parted = rowsOf(text, POINT_NUMBER);
  const isParted =
    (looksLikeExposures(parted) || indexColumn(parted) >= 0 || /\d,[\d.]+,\d/.test(text)) &&
    !/,0\d|\d[ \t;]+\d+,\d/.test(text);
  const rows = isParted ? parted : rowsOf(text, ANY_NUMBER);
  const index = indexColumn(rows);
  return index < 0 ? rows : rows.map((row) => ({ ...row, id: row.numbers[index] }));
}

/** A comma between digits is a decimal one, unless it evidently parts two columns. */
export function parseTimeList(text: string, frames: number): TimeList {
  const table = parseTimeTable(text.split(LINE_BREAK));
  if (table) return table;
  const header = NUMBERED_HEADER.exec(text)?.[0];
  if (header) {
    const rows = headerless(text.slice(header.length));
    const isSpare = rows.length === frames && isOutOfStep(rowsOf(header, POINT_NUMBER)[0], rows);
    if (isSpare || rows.some(({ name }) => hasImageName(name))) return { rows };
  }
  return { rows: headerless(text) };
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
  { rows: whole, ...stated }: TimeList,
  path: string,
  report: Report,
): { spans: { from: number; to: number }[]; areExposures: boolean } {
  const rows = stated.areExposures === undefined ? decideTimeColumn(whole, path, report) : whole;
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
