import { scoresCsv, scoresJson } from '../../engine/exports/score-files';
import { TABLE_FORMATS } from '../../metrics/table-text';
import type { Table, TableKind } from '../../metrics/tables';
import type { ScoreSheet } from './results';
import { save } from './saving';

export function exportScores(sheet: ScoreSheet, format: 'csv' | 'json'): void {
  save(new Blob([(format === 'csv' ? scoresCsv : scoresJson)(sheet)]), ['scores'], `.${format}`, sheet.name);
}

export function exportTable(
  { name }: ScoreSheet,
  kind: TableKind,
  table: Table,
  format: keyof typeof TABLE_FORMATS,
): void {
  save(new Blob([TABLE_FORMATS[format].write(table)]), [kind], `.${format}`, name);
}
