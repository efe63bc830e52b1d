/** What the columns of a list of frame times are, where no header says. */
import { FileError } from '../errors';
import type { Report } from '../report';
import type { TimeRow } from './time-table';

/** A list may give every tenth frame, but hardly fewer than this. */
const LONGEST_INDEX_STEP = 100;
/** Of a lone row. */
const LARGEST_INDEX = 1000;

function columnsOf(rows: TimeRow[]): number[][] {
  const width = rows.reduce((least, { numbers }) => Math.min(least, numbers.length), Infinity);
  return (rows[0]?.numbers ?? [])
    .slice(0, width)
    .map((_, column) => rows.map(({ numbers }) => numbers[column]));
}

const stepsOf = (values: number[]): number[] => values.slice(1).map((value, row) => value - values[row]);
const spanOf = (values: number[]): number => values[values.length - 1] - values[0];

function shareOfSteps(values: number[], holds: (step: number) => boolean): number {
  return stepsOf(values).filter(holds).length / (values.length - 1);
}

/** A clock may stall, or slip back now and then. */
function rises(values: number[]): boolean {
  return shareOfSteps(values, (step) => step > 0) >= 0.5 && shareOfSteps(values, (step) => step < 0) <= 0.1;
}

/** The share of its steps in which a column of whole numbers counts up by one. */
function counting(values: number[]): number {
  return values.every(Number.isInteger) ? shareOfSteps(values, (step) => step === 1) : 0;
}

/** The column that counts up by one while another rises, or −1. */
export function indexColumn(rows: TimeRow[]): number {
  const columns = columnsOf(rows);
  return columns.findIndex(
    (values, column) =>
      counting(values) === 1 &&
      (column === 0 || values[0] <= 1) &&
      columns.some((other) => other !== values && rises(other)),
  );
}

/** A start and an end run on one clock, and the first of them is no index. */
function areStartsAndEnds(starts: number[], ends: number[]): boolean {
  if (starts.length === 0 || !starts.every((start, row) => ends[row] >= start)) return false;
  // Beside a start near zero, a Unix time is no end.
  if (starts.length === 1) return ends[0] - starts[0] < 1e9;
  const pace = spanOf(ends) / spanOf(starts);
  return pace > 0.5 && pace < 2 && counting(starts) < 1;
}

/** Judges the last two columns. */
export function looksLikeExposures(rows: TimeRow[]): boolean {
  const fromEnd = (place: number): number[] => rows.map(({ numbers }) => numbers[numbers.length - place]);
  return areStartsAndEnds(fromEnd(2), fromEnd(1));
}

/** Whether a row is unlike one that would come before the others. */
export function isOutOfStep({ numbers }: TimeRow, rows: TimeRow[]): boolean {
  return columnsOf(rows).some((values, column) => {
    const [gap, steps] = [values[0] - numbers[column], stepsOf(values)];
    return (
      Number.isNaN(gap) ||
      steps.every((step) => gap < 0.75 * step) ||
      steps.every((step) => gap > 1.25 * step)
    );
  });
}

/** The columns that can hold the time, or an exposure's end. The likeliest comes first. */
function timeColumns(columns: number[][]): number[] {
  const places = [...columns.keys()];
  const largestFirst = (some: number[]): number[] =>
    some.sort((a, b) => columns[b][0] - columns[a][0] || b - a);
  const [first] = columns;
  if (first.length === 1)
    return largestFirst(places.slice(Number(places.length > 1 && first[0] < LARGEST_INDEX))).slice(0, 1);
  const rising = places.filter((place) => rises(columns[place]));
  const end = rising.findLast(
    (place) => rising.includes(place - 1) && areStartsAndEnds(columns[place - 1], columns[place]),
  );
  if (end !== undefined) return [end];
  const times = rising.filter((place) => counting(columns[place]) < 0.5);
  // Frames may be a second apart.
  if (times.length === 0) return rising.length > 1 || places.length === 1 ? largestFirst(rising) : [];
  const isSparseIndex =
    times[0] === 0 &&
    times.length === rising.length &&
    times.length > 1 &&
    first.every(Number.isInteger) &&
    spanOf(first) <= Math.max(LONGEST_INDEX_STEP * (first.length - 1), spanOf(columns[times[1]]));
  return isSparseIndex ? [...times.slice(1), 0] : times;
}

/** The rows, cut off after their time or their exposure's end. */
export function decideTimeColumn(rows: TimeRow[], path: string, report: Report): TimeRow[] {
  let places = timeColumns(columnsOf(rows));
  // Rows that name their frames may come in any order.
  if (places.length === 0 && rows.some(({ name }) => name !== ''))
    places = timeColumns(columnsOf(rows.toSorted((a, b) => a.numbers[0] - b.numbers[0])));
  if (places.length === 0)
    throw new FileError(
      path,
      'none of its columns rises from frame to frame as times do. Name the column of times in a header row',
    );
  const chosen =
    places.length === 1
      ? places[0]
      : report.decide<string>({
          id: 'frameTimeColumn',
          label: 'Frame times are in',
          options: Object.fromEntries(places.map((place) => [place, `Column ${place + 1}`])),
          inferred: String(places[0]),
        });
  return rows.map((row) => ({ ...row, numbers: row.numbers.slice(0, Number(chosen) + 1) }));
}
