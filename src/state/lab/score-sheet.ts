/** What a sheet of scores comes to, and its files. */
import Papa from 'papaparse';
import type { ScoreRow } from '../../contract/jobs';
import { type Averages, averagesOf } from '../../metrics/averages';

import type { ScoreSheet } from './results';
import { save } from './saving';

export const MEASURES = ['psnr', 'ssim', 'l1'] as const;
export type Measure = (typeof MEASURES)[number];

export function rowsOf({ rows, requests }: ScoreSheet, index: number): ScoreRow[] {
  return rows.filter(({ model }) => model === requests[index].model);
}

/** For each model and, given two, for the first less the second. */
export function averagesIn(sheet: ScoreSheet, measure: Measure): Averages[] {
  const series = sheet.requests.map((_, index) =>
    rowsOf(sheet, index).map((row) => ({ ...row, value: row[measure] })),
  );
  const [first, second] = series;
  const differences = second
    ? [first.map((row, index) => ({ ...row, value: row.value - second[index].value }))]
    : [];
  return [...series, ...differences].map(averagesOf);
}

export function exportScores(sheet: ScoreSheet, format: 'csv' | 'json'): void {
  const { requests, every, isFinished, skipped, name, source, described: models } = sheet;
  const rows = sheet.rows.map(({ choices: _choices, ...row }) => row);
  const method = { oneFrameIn: every, brightnessFromReference: true, isComplete: isFinished };
  if (format === 'json') {
    const names = [...requests.map(({ model }) => model), requests.map(({ model }) => model).join(' minus ')];
    const averages = MEASURES.map((measure) => [
      measure,
      Object.fromEntries(averagesIn(sheet, measure).map((each, index) => [names[index], each])),
    ]);

    const content = {
      // Not "formatVersion", which marks a dropped JSON file as a model.
      scoresVersion: 1,
      software: 'Evlux',
      source,
      ...method,
      models,
      averages: Object.fromEntries(averages),
      skipped,
      frames: rows,
    };
    return save(new Blob([JSON.stringify(content, undefined, 2)]), ['scores'], '.json', name);
  }
  const degradation = sheet.degradation && JSON.stringify(sheet.degradation);
  const settingsOf = new Map(
    models.map(({ model, recipe, usesEvents, backend }, index) => [
      model.id,
      {
        weights: model.weights,
        ...recipe,
        // The first row decides the columns, and its model may not have this switch.
        sharpen: recipe.sharpen,
        usesEvents,
        ...requests[index].events,
        backend,
        ...method,
        degradation,
      },
    ]),
  );
  const csv = Papa.unparse(
    rows.map((row) => ({ ...row, ...settingsOf.get(row.model) })),
    { escapeFormulae: true },
  );
  // The mark tells spreadsheets that it is UTF-8.
  save(new Blob(['\uFEFF', csv]), ['scores'], '.csv', name);
}
