/** A sheet as the tables of a paper. */
import { groupBy } from '../contract/group-by';
import type { Averages, Estimate } from './averages';
import { METRICS, type MetricId, merit } from './list';
import { averagesOfRows, measuredMetrics, rowsOf, type Sheet, type SheetRow } from './sheet';

export const TABLE_KINDS = ['mappings', 'groups', 'differences'] as const;
export type TableKind = (typeof TABLE_KINDS)[number];

export interface Cell {
  text: string;
  interval?: [string, string];
  isBest?: boolean;
}

export interface Table {
  caption: string;
  /** Neighbouring columns of one `over` share that heading. */
  columns: { over: string; label: string; best?: 'highest' | 'lowest' }[];
  /** The first cell names the row. */
  rows: Cell[][];
}

const AVERAGES: [keyof Averages, string][] = [
  ['low-normal', 'Low to normal'],
  ['high-normal', 'High to normal'],
  ['normal-normal', 'Normal to normal'],
  ['report', 'Low and high (report)'],
  ['scorer', 'All three (scorer)'],
];

/** All that a reader needs, so as not to take the scores for more than they are. */
function protocolOf({ methods, rows, degradation, every = 1, skipped = [] }: Sheet): string {
  const origins = new Set(rows.flatMap(({ eventOrigin }) => eventOrigin ?? []));
  const matched = methods.filter(({ recipe }) => recipe && recipe.match !== 'none').map(({ label }) => label);
  return [
    every > 1 && `One frame in ${every} is scored.`,
    skipped.length > 0 && 'Some frames or files are left out.',
    rows.some(({ isReduced }) => isReduced) && 'Some frames are scored at a reduced size.',
    rows.some(({ file }) => file === undefined) && 'B is each reference’s mean.',
    rows.some(({ file }) => file !== undefined) && 'Saved results are scored as they are.',
    matched.length > 0 && `Mean matched: ${matched.length === methods.length ? 'all' : matched.join('; ')}.`,
    degradation && 'The inputs are degraded in software.',
    methods.some(({ usesEvents }) => usesEvents) && `Events: ${[...origins].join(', ')}.`,
    'Ranges are 95% bootstrap intervals over scenes.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** The best is judged on the digits shown, so that equal numbers are marked alike. */
function cellsOf(estimates: (Estimate | undefined)[], metric: MetricId, isSigned = false): Cell[] {
  const text = (value: number): string => {
    const digits = Math.abs(value).toFixed(METRICS[metric].digits);
    return value < 0 && Number(digits) > 0 ? `-${digits}` : isSigned ? `+${digits}` : digits;
  };
  const merits = estimates.map((each) => (each ? merit(metric, Number(text(each.value))) : -Infinity));
  return estimates.map((each, index) => ({
    text: each ? text(each.value) : '',
    interval: each?.interval && [text(each.interval[0]), text(each.interval[1])],
    isBest: each && !isSigned && merits.length > 1 && merits[index] === Math.max(...merits),
  }));
}

function passesOf(rows: SheetRow[]): string {
  const counts = [...new Set(rows.flatMap(({ passes }) => passes || []))].sort((a, b) => a - b);
  return counts.length > 1 ? `${counts[0]} to ${counts.at(-1)}` : counts.join('');
}

function millions(count: number | undefined): string {
  return count ? (count / 1e6).toFixed(count < 1e4 ? 6 : 2) : '';
}

/** A row for each series, and a column for each mapping and metric. */
function byMapping(series: SheetRow[][], metrics: MetricId[], less?: SheetRow[]): Omit<Table, 'caption'> {
  const averages = metrics.map((metric) => series.map((rows) => averagesOfRows(rows, metric, less)));
  const has = (key: keyof Averages): boolean => averages.some(([first]) => first?.[key]);
  const shown = AVERAGES.filter(([key]) =>
    key === 'report' ? has('low-normal') && has('high-normal') : has(key),
  );
  const columns = shown.flatMap(([key, over]) =>
    metrics.map((metric, index) => ({
      over,
      label: METRICS[metric].label,
      best: METRICS[metric].best,
      cells: cellsOf(
        averages[index].map((each) => each[key]),
        metric,
        less !== undefined,
      ),
    })),
  );
  return {
    columns: columns.map(({ cells: _cells, ...column }) => column),
    rows: series.map((_, row) => columns.map(({ cells }) => cells[row])),
  };
}

function mappingTable(sheet: Sheet, metrics: MetricId[]): Table {
  const series = sheet.methods.map((_, method) => rowsOf(sheet, method));
  const { columns, rows } = byMapping(series, metrics);
  return {
    caption: `Mean scores by mapping, on ${series[0].length} frames. ${protocolOf(sheet)}`,
    columns: [...['Method', 'Parameters (M)', 'Passes'].map((label) => ({ over: '', label })), ...columns],
    rows: sheet.methods.map(({ label, parameters }, method) => [
      ...[label, millions(parameters), passesOf(series[method])].map((text) => ({ text })),
      ...rows[method],
    ]),
  };
}

function differenceTable(sheet: Sheet, metrics: MetricId[]): Table {
  const [first, ...others] = sheet.methods.map((_, method) => rowsOf(sheet, method));
  const { columns, rows } = byMapping(others, metrics, first);
  return {
    caption: `Each method less ${sheet.methods[0].label}, paired frame by frame. ${protocolOf(sheet)}`,
    columns: [{ over: '', label: 'Method' }, ...columns],
    rows: rows.map((cells, index) => [{ text: sheet.methods[index + 1].label }, ...cells]),
  };
}

/** A group's mean is over all its frames, whatever their mapping. */
function groupTable(sheet: Sheet, metrics: MetricId[]): Table {
  const pooled = sheet.rows.map((row): SheetRow => ({ ...row, mapping: 'low-normal' }));
  const rows = [...groupBy(pooled, ({ group }) => group)].map(([group, own]) => {
    const series = sheet.methods.map((_, method) => rowsOf({ ...sheet, rows: own }, method));
    const cells = metrics.map((metric) =>
      cellsOf(
        series.map((each) => averagesOfRows(each, metric).report),
        metric,
      ),
    );
    return [{ text: group }, ...series.flatMap((_, method) => cells.map((each) => each[method]))];
  });
  const columns = sheet.methods.flatMap(({ label: over }) =>
    metrics.map((metric) => ({ over, label: METRICS[metric].label, best: METRICS[metric].best })),
  );
  return {
    caption: `Mean scores by group. ${protocolOf(sheet)}`,
    columns: [{ over: '', label: 'Group' }, ...columns],
    rows,
  };
}

export function kindsOf({ methods }: Sheet): TableKind[] {
  return TABLE_KINDS.filter((kind) => kind !== 'differences' || methods.length > 1);
}

/** Flicker and L1 would crowd a paper's table, so they are in it only when named. */
export function usualColumns(sheet: Sheet): MetricId[] {
  return measuredMetrics(sheet).filter((metric) => metric !== 'flicker' && metric !== 'l1');
}

export function tableOf(sheet: Sheet, kind: TableKind, metrics = usualColumns(sheet)): Table {
  return { mappings: mappingTable, groups: groupTable, differences: differenceTable }[kind](sheet, metrics);
}

/** The upper headings, each with the number of columns under it. */
export function spansOf({ columns }: Table): { over: string; count: number }[] {
  const spans: { over: string; count: number }[] = [];
  for (const { over } of columns) {
    const last = spans.at(-1);
    if (last?.over === over) last.count++;
    else spans.push({ over, count: 1 });
  }
  return spans;
}
