import { type ReactElement, useMemo } from 'react';
import { responseOf } from '../../metrics/sweep';
import type { StudyCell } from '../../state/lab/results';
import { SWEEP } from '../../state/lab/studies';
import styles from './Lab.module.css';
import { Plot } from './Plot';
import { PLOT_COLOURS, sweepPlots } from './sweep-plots';

export function SweepResults({ cells }: { cells: StudyCell[] }): ReactElement {
  const plots = useMemo(() => sweepPlots(cells, PLOT_COLOURS), [cells]);
  const responses = plots[0].lines.slice(1).map(({ label, values }) => ({
    label,
    response:
      values.length > 0 && values.every((mean) => mean !== undefined) ? responseOf(SWEEP, values) : undefined,
  }));
  return (
    <div className={styles.results}>
      {plots.map((plot) => (
        <div key={plot.title}>
          <h3>{plot.title}</h3>
          <Plot label={plot.label} data={plot} />
        </div>
      ))}
      <table className={styles.table} aria-label="The response to B">
        <thead>
          <tr>
            <th>Output</th>
            <th>Mean error</th>
            <th>Largest</th>
            <th>Monotonic</th>
          </tr>
        </thead>
        <tbody>
          {responses.map(({ label, response }) => (
            <tr key={label}>
              <th>{label}</th>
              <td>{response?.meanError.toFixed(4) ?? '…'}</td>
              <td>{response?.largestError.toFixed(4)}</td>
              <td>{response && (response.isMonotonic ? 'yes' : 'no')}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
