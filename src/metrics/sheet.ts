/** The scores of several methods on the same frames, and their averages. */
import { type Averages, averagesOf, type Mapping } from './averages';
import { type MetricId, type MetricValues, merit } from './list';

/** What averages and tables need of one method's scores on one frame. */
export interface SheetRow extends MetricValues {
  method: string;
  /** Frames of one scene are alike. A group is a SEE-600K group, or else a recording or folder. */
  scene: string;
  group: string;
  mapping: Mapping;
  passes?: number;
  eventOrigin?: string;
  isReduced?: boolean;
  /** The saved picture, for a folder of results. */
  file?: string;
}

export interface SheetMethod {
  /** A model's id or a folder's name, and its ablation if it has one. No two are equal. */
  name: string;
  /** What a table calls it. */
  label: string;
  parameters?: number;
  recipe?: { match: string };
  usesEvents?: boolean;
}

/** Every frame has a row for each method, one after another. */
export interface Sheet<Row extends SheetRow = SheetRow, Method extends SheetMethod = SheetMethod> {
  methods: Method[];
  metrics: MetricId[];
  rows: Row[];
  /** What made its input from a clean source. */
  degradation?: object;
  /** One frame in this many is scored. */
  every?: number;
  skipped?: string[];
}

export function rowsOf<Row extends SheetRow>({ rows, methods }: Sheet<Row>, method: number): Row[] {
  return rows.filter((row) => row.method === methods[method].name);
}

/** Flicker, for one, exists only in sequences. */
export function measuredMetrics({ metrics, rows }: Sheet): MetricId[] {
  return metrics.filter((metric) => rows.some((row) => row[metric] !== undefined));
}

/** With `less`, of the difference from those rows frame by frame, which makes the intervals paired. */
export function averagesOfRows(rows: SheetRow[], metric: MetricId, less?: SheetRow[]): Averages {
  return averagesOf(
    rows.flatMap(({ scene, mapping, [metric]: own }, index) => {
      const other = less ? less[index][metric] : 0;
      return own === undefined || other === undefined ? [] : { scene, mapping, value: own - other };
    }),
  );
}

export interface Ranked<Row> {
  row: Row;
  value: number;
}

function worstFirst<Row>(frames: Ranked<Row | undefined>[], metric: MetricId): Ranked<Row>[] {
  return frames
    .flatMap(({ row, value }) => (row && !Number.isNaN(value) ? { row, value } : []))
    .sort((a, b) => merit(metric, a.value - b.value));
}

/** The method's frames, worst first. With a rival, by how much the method loses to it. */
export function worstFrames<Row extends SheetRow>(
  sheet: Sheet<Row>,
  metric: MetricId,
  method: number,
  rival?: number,
): Ranked<Row>[] {
  const others = rival === undefined ? undefined : rowsOf(sheet, rival);
  const frames = rowsOf(sheet, method).map((row, index) => ({
    row,
    value: (row[metric] ?? NaN) - (others ? (others[index][metric] ?? NaN) : 0),
  }));
  return worstFirst(frames, metric).filter(({ value }) => !others || merit(metric, value) < 0);
}

/** Each frame's best method, beginning with the frame where even that does worst. */
export function hardestFrames<Row extends SheetRow>(sheet: Sheet<Row>, metric: MetricId): Ranked<Row>[] {
  const series = sheet.methods.map((_, method) => rowsOf(sheet, method));
  const bestAt = (index: number): Ranked<Row> | undefined =>
    worstFirst(
      series.map((rows) => ({ row: rows[index], value: rows[index][metric] ?? NaN })),
      metric,
    ).at(-1);
  return worstFirst(
    series[0].flatMap((_, index) => bestAt(index) ?? []),
    metric,
  );
}
