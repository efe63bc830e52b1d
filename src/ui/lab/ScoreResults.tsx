import { type ReactElement, useMemo, useState } from 'react';
import { counted } from '../../contract/counts';
import type { Estimate } from '../../metrics/averages';
import { METRICS, type MetricId } from '../../metrics/list';
import { averagesOfRows, measuredMetrics, rowsOf } from '../../metrics/sheet';
import type { ScoreSheet } from '../../state/lab/results';
import { exportScores } from '../../state/lab/score-sheet';
import { changesSince } from '../../state/lab/scoring';
import { useStore } from '../../state/store';
import { formatSigned } from '../format';
import { ChoiceField, Facts, Fields } from '../widgets/Fields';
import { Notes } from '../widgets/Notes';
import styles from './Lab.module.css';
import { ScoreTable } from './ScoreTable';
import { WorstFrames } from './WorstFrames';

const SKIPPED_SHOWN = 5;

function Cell({ estimate, text }: { estimate?: Estimate; text: (value: number) => string }): ReactElement {
  return (
    <td>
      {estimate && text(estimate.value)}
      {estimate?.interval && <small>{estimate.interval.map(text).join(' to ')}</small>}
    </td>
  );
}

function SheetSettings({ sheet }: { sheet: ScoreSheet }): ReactElement {
  const changes = useStore((state) => changesSince(sheet, state).join(', '));
  const [own, ...rivals] = sheet.conditions;
  const others = new Set(rivals.map(({ Model }) => Model).filter((name) => name !== own.Model));
  return (
    <section className={styles.conditions} aria-label="Scored with">
      {changes && (
        <Notes notes={[`These scores are not of the current settings. Changed since: ${changes}.`]} />
      )}
      <Facts
        facts={[
          ['Recording', sheet.scope === 'dataset' ? 'The whole data set' : sheet.name],
          ...Object.entries(own),
          ['Against', [...others].join('; ') || undefined],
        ]}
      />
    </section>
  );
}

/** The challenge's ranking: the mean of low and high, or of what there is. */
function Means({ sheet, metric }: { sheet: ScoreSheet; metric: MetricId }): ReactElement {
  const means = useMemo(() => {
    const series = sheet.methods.map((_, method) => rowsOf(sheet, method));
    return series.map((rows) =>
      [undefined, ...(rows === series[0] ? [] : [series[0]])].map((less) => {
        const averages = averagesOfRows(rows, metric, less);
        return averages.report ?? averages['normal-normal'];
      }),
    );
  }, [sheet, metric]);
  const { digits, label } = METRICS[metric];
  return (
    <table className={styles.table} aria-label="Average scores">
      <thead>
        <tr>
          <th>Method</th>
          <th>{label}</th>
          {means.length > 1 && <th>Δ</th>}
        </tr>
      </thead>
      <tbody>
        {means.map(([mean, difference], method) => (
          <tr key={sheet.methods[method].name}>
            <th scope="row">{sheet.methods[method].label}</th>
            <Cell estimate={mean} text={(value) => value.toFixed(digits)} />
            {means.length > 1 && <Cell estimate={difference} text={(value) => formatSigned(value, digits)} />}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ScoreResults({ sheet }: { sheet: ScoreSheet }): ReactElement {
  const [wanted, setMetric] = useState<MetricId>('psnr');
  const [showsTables, setShowsTables] = useState(false);
  const { rows, methods, skipped, notes } = sheet;
  const metrics = measuredMetrics(sheet);
  const metric = metrics.includes(wanted) ? wanted : 'psnr';
  const scenes = new Set(rows.map(({ scene }) => scene)).size;
  return (
    <>
      <h3>
        {counted(rows.length / Math.max(methods.length, 1), 'frame')} of {counted(scenes, 'scene')}
        {!sheet.isFinished && ', stopped early'}
      </h3>
      <SheetSettings sheet={sheet} />
      {skipped.length > 0 && (
        <p>
          Left out ({skipped.length}): {skipped.slice(0, SKIPPED_SHOWN).join(' ')}
        </p>
      )}
      {notes.length > 0 && <p>{notes.join(' ')}</p>}
      {rows.length > 0 && (
        <>
          <Fields>
            <ChoiceField
              label="Measure"
              options={metrics.map((value) => ({ value, label: METRICS[value].label }))}
              value={metric}
              onChange={setMetric}
            />
          </Fields>
          <Means sheet={sheet} metric={metric} />
          <p>
            The mean of low and high, as the challenge ranks.{' '}
            {scenes > 1
              ? 'Ranges are 95% bootstrap intervals over scenes, paired for Δ, which is less the first method.'
              : 'An interval needs two scenes or more.'}
            {rows.some(({ isReduced }) => isReduced) && ' Large frames were scored at a reduced size.'}
          </p>
          <div className={styles.buttons}>
            <button type="button" onClick={() => setShowsTables(true)}>
              Tables for a paper…
            </button>
            <button type="button" onClick={() => exportScores(sheet, 'csv')}>
              Scores as CSV
            </button>
            <button type="button" onClick={() => exportScores(sheet, 'json')}>
              Scores as JSON
            </button>
          </div>
          <WorstFrames key={methods.map(({ name }) => name).join()} sheet={sheet} metric={metric} />
          {showsTables && <ScoreTable sheet={sheet} onClose={() => setShowsTables(false)} />}
        </>
      )}
    </>
  );
}
