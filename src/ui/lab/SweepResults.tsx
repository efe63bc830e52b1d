import { type ReactElement, useMemo } from 'react';
import { responseOf } from '../../metrics/sweep';
import type { StudyCell } from '../../state/lab/results';
import { SWEEP } from '../../state/lab/studies';
import styles from './Lab.module.css';
import { PLOT_COLOURS, Plot, type PlotData } from './Plot';

const KINDS = [
  { label: 'Matched', colour: PLOT_COLOURS.first, isHidden: false },
  { label: 'Unmatched', colour: PLOT_COLOURS.second, isHidden: true },
];

export function SweepResults({ cells }: { cells: StudyCell[] }): ReactElement {
  const { brightness, psnr, responses } = useMemo(() => {
    const kinds = KINDS.map(({ isHidden, ...line }) => {
      const results = cells.filter((cell) => Boolean(cell.isHidden) === isHidden).map(({ result }) => result);
      const means = results.map((result) => result?.measurement.mean);
      return { line, means, psnrs: results.map((result) => (result?.region ?? result?.measurement)?.psnr) };
    });
    const x: PlotData['x'] = { label: 'B', values: SWEEP, range: [0, 1] };
    const requested = { label: 'Requested', colour: PLOT_COLOURS.guide, values: SWEEP, isDashed: true };
    return {
      brightness: {
        x,
        lines: [requested, ...kinds.map(({ line, means }) => ({ ...line, values: means, digits: 3 }))],
      },
      psnr: kinds[0].psnrs[0] !== undefined && {
        x,
        lines: kinds.map(({ line, psnrs }) => ({ ...line, values: psnrs })),
      },
      responses: kinds.map(({ means }) =>
        means.every((mean) => mean !== undefined) && means.length > 0 ? responseOf(SWEEP, means) : undefined,
      ),
    };
  }, [cells]);
  return (
    <div className={styles.results}>
      <div>
        <h3>Achieved brightness</h3>
        <Plot label="Achieved against requested brightness" data={brightness} />
      </div>
      {psnr && (
        <div>
          <h3>PSNR (dB)</h3>
          <Plot label="PSNR against B" data={psnr} />
        </div>
      )}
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
          {responses.map((response, index) => (
            <tr key={KINDS[index].label}>
              <th>{KINDS[index].label}</th>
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
