/** A score sheet as CSV and JSON, for the page and the command alike. */
import type { Degradation } from '../../contract/degradation';
import type { Method, ScoreRow } from '../../contract/jobs';
import type { MetricId } from '../../metrics/list';
import { averagesOfRows, measuredMetrics, rowsOf, type Sheet } from '../../metrics/sheet';
import { csvOf } from '../../metrics/table-text';

export interface DescribedSheet extends Sheet<ScoreRow, Method> {
  every: number;
  /** What was scored. */
  source: object;
  /** What made its input from a clean source. */
  degradation?: Degradation;
  skipped: string[];
  notes: string[];
  isFinished: boolean;
}

function protocolOf({ every, isFinished }: DescribedSheet): object {
  return { oneFrameIn: every, brightnessFromReference: true, isComplete: isFinished };
}

function withoutChoices({ choices: _choices, ...row }: ScoreRow): Omit<ScoreRow, 'choices'> {
  return row;
}

function meanOfRows(rows: ScoreRow[], metric: MetricId): number {
  const values = rows.flatMap((row) => row[metric] ?? []);
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function scoresJson(sheet: DescribedSheet): string {
  const { source, skipped, notes, methods } = sheet;
  const series = methods.map((_, method) => rowsOf(sheet, method));
  const each = <T>(value: (metric: MetricId) => T): Record<string, T> =>
    Object.fromEntries(measuredMetrics(sheet).map((metric) => [metric, value(metric)]));
  const averages = each((metric) =>
    Object.fromEntries([
      ...methods.map(({ name }, method) => [name, averagesOfRows(series[method], metric)] as const),
      ...methods
        .map(
          ({ name }, method) =>
            [`${methods[0].name} minus ${name}`, averagesOfRows(series[0], metric, series[method])] as const,
        )
        .slice(1),
    ]),
  );
  const content = {
    // Not "formatVersion", which marks a dropped JSON file as a model.
    scoresVersion: 1,
    software: 'Evlux',
    source,
    ...protocolOf(sheet),
    methods: methods.map(({ name, label, parameters, ablation }, method) => ({
      name,
      label,
      parameters,
      ablation,
      frames: series[method].length,
      ...each((metric) => meanOfRows(series[method], metric)),
    })),
    models: methods.map(({ model, recipe, usesEvents, eventWindow, backend }) => ({
      model,
      recipe,
      usesEvents,
      eventWindow,
      backend,
    })),
    averages,
    skipped,
    notes,
    frames: sheet.rows.map(withoutChoices),
  };
  return `${JSON.stringify(content, undefined, 2)}\n`;
}

export function scoresCsv(sheet: DescribedSheet): string {
  const degradation = sheet.degradation && JSON.stringify(sheet.degradation);
  const settingsOf = new Map(
    sheet.methods.map(({ name, model, recipe, usesEvents, ablation, options, backend }) => [
      name,
      {
        weights: model.weights,
        ...recipe,
        usesEvents,
        ablation,
        ...options,
        backend,
        ...protocolOf(sheet),
        degradation,
      },
    ]),
  );
  const rows = sheet.rows.map((row) => ({ ...withoutChoices(row), ...settingsOf.get(row.method) }));
  // The first row decides the columns, and its method or frame may lack some.
  const columns = new Set(rows.flatMap((row) => Object.keys(row)));
  const blank = Object.fromEntries([...columns].map((column) => [column, undefined]));
  return csvOf(rows.map((row, index) => (index === 0 ? { ...blank, ...row } : row)));
}
