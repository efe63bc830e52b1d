import { type ReactElement, useMemo, useState } from 'react';
import { METRICS, type MetricId } from '../../metrics/list';
import { measuredMetrics } from '../../metrics/sheet';
import { TABLE_FORMATS } from '../../metrics/table-text';
import { kindsOf, spansOf, type TableKind, tableOf, usualColumns } from '../../metrics/tables';
import type { ScoreSheet } from '../../state/lab/results';
import { exportTable } from '../../state/lab/score-sheet';
import { CheckList } from '../widgets/CheckList';
import { Dialog } from '../widgets/Dialog';
import { ChoiceField, Fields } from '../widgets/Fields';
import styles from './Lab.module.css';

const KINDS = { mappings: 'By mapping', groups: 'By group', differences: 'Less the first method' };
const ARROWS = { highest: ' ↑', lowest: ' ↓' };
const FORMATS = ['csv', 'md', 'tex'] as const;

export function ScoreTable({ sheet, onClose }: { sheet: ScoreSheet; onClose: () => void }): ReactElement {
  const [kind, setKind] = useState<TableKind>('mappings');
  const [chosen, setChosen] = useState<MetricId[]>(() => usualColumns(sheet));
  const table = useMemo(
    () =>
      tableOf(
        sheet,
        kind,
        measuredMetrics(sheet).filter((id) => chosen.includes(id)),
      ),
    [sheet, kind, chosen],
  );
  const names = table.columns.map(({ over, label }, index) => `${index} ${over} ${label}`);
  return (
    <Dialog label="Tables" width="full" onClose={onClose}>
      <h2>Tables</h2>
      <div className={styles.tableOptions}>
        <Fields>
          <ChoiceField
            label="Table"
            options={kindsOf(sheet).map((value) => ({ value, label: KINDS[value] }))}
            value={kind}
            onChange={setKind}
          />
        </Fields>
        <CheckList
          label="Columns"
          options={measuredMetrics(sheet).map((value) => ({ value, label: METRICS[value].label }))}
          chosen={chosen}
          onChange={setChosen}
        />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keys have to scroll it */}
      <section className={styles.scrolled} aria-label="The table" tabIndex={0}>
        <table className={styles.table} aria-label={KINDS[kind]}>
          <thead>
            <tr>
              {spansOf(table).map(({ over, count }) =>
                over ? (
                  <th key={over} colSpan={count} scope="colgroup">
                    {over}
                  </th>
                ) : (
                  <td key="" colSpan={count}>
                    &nbsp;
                  </td>
                ),
              )}
            </tr>
            <tr>
              {table.columns.map(({ label, best }, column) => (
                <th key={names[column]}>{label + (best ? ARROWS[best] : '')}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.rows.map(([{ text: name }, ...cells]) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {cells.map(({ text, interval, isBest }, column) => (
                  <td key={names[column]}>
                    {isBest ? <strong>{text}</strong> : text}
                    {interval && <small>{interval.join(' to ')}</small>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <p>{table.caption}</p>
      <footer>
        {FORMATS.map((format) => (
          <button key={format} type="button" onClick={() => exportTable(sheet, kind, table, format)}>
            Save as {TABLE_FORMATS[format].label}
          </button>
        ))}
        <button type="button" onClick={onClose}>
          Close
        </button>
      </footer>
    </Dialog>
  );
}
