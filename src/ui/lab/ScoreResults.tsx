import { type ReactElement, useMemo, useState } from 'react';
import { counted } from '../../contract/counts';
import { type Estimate, MAPPINGS } from '../../metrics/averages';
import type { ScoreSheet } from '../../state/lab/results';
import { averagesIn, exportScores, MEASURES, type Measure, rowsOf } from '../../state/lab/score-sheet';
import { changesSince, jumpTo } from '../../state/lab/scoring';
import { detach, useStore } from '../../state/store';
import { formatSigned } from '../format';
import { ChoiceField, Facts, Fields } from '../widgets/Fields';
import { Notes } from '../widgets/Notes';
import styles from './Lab.module.css';

const WORST_SHOWN = 8;
const SKIPPED_SHOWN = 5;
const ROWS = [
  ['low-normal', 'Low to normal'],
  ['high-normal', 'High to normal'],
  ['normal-normal', 'Normal to normal'],
  ['report', 'Low and high (report)'],
  ['scorer', 'All three (scorer)'],
] as const;
const MEASURE_OPTIONS = MEASURES.map((value) => ({ value, label: value.toUpperCase() }));

function Cell({ estimate, text }: { estimate: Estimate; text: (value: number) => string }): ReactElement {
  return (
    <td>
      {text(estimate.value)}
      {estimate.interval && <small>{estimate.interval.map(text).join(' to ')}</small>}
    </td>
  );
}

function SheetSettings({ sheet }: { sheet: ScoreSheet }): ReactElement {
  const changes = useStore((state) => changesSince(sheet, state).join(', '));
  const [own, rival] = sheet.conditions;
  return (
    <section className={styles.conditions} aria-label="Scored with">
      {changes && (
        <Notes notes={[`These scores are not of the current settings. Changed since: ${changes}.`]} />
      )}
      <Facts
        facts={[
          ['Recording', sheet.scope === 'dataset' ? 'The whole data set' : sheet.name],
          ...Object.entries(own),
          ['Against', rival?.Model],
        ]}
      />
    </section>
  );
}

export function ScoreResults({ sheet }: { sheet: ScoreSheet }): ReactElement {
  const [measure, setMeasure] = useState<Measure>('psnr');

  const columns = useMemo(() => averagesIn(sheet, measure), [sheet, measure]);
  const { count, scenes, takes, worst } = useMemo(() => {
    const rows = rowsOf(sheet, 0);
    const sorted = rows.toSorted((a, b) => (measure === 'l1' ? -1 : 1) * (a[measure] - b[measure]));
    return {
      count: rows.length,
      scenes: new Set(rows.map(({ scene }) => scene)).size,
      takes: new Set(rows.map(({ take }) => take)).size,
      worst: sorted.slice(0, WORST_SHOWN),
    };
  }, [sheet, measure]);
  const names = [...sheet.described.map(({ model }) => model.name ?? model.id), 'Δ'];
  const digits = measure === 'psnr' ? 2 : 4;
  const absent = MAPPINGS.filter((mapping) => !columns[0][mapping]);
  return (
    <>
      <h3>
        {counted(count, 'frame')} of {counted(scenes, 'scene')}
        {!sheet.isFinished && ', stopped early'}
      </h3>
      <SheetSettings sheet={sheet} />
      <Fields>
        <ChoiceField label="Measure" options={MEASURE_OPTIONS} value={measure} onChange={setMeasure} />
      </Fields>
      <table className={styles.table} aria-label="Average scores">
        <thead>
          <tr>
            <th>Mapping</th>
            {columns.map((_, index) => (
              <th key={names[index] + index}>{names[index]}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ROWS.filter(([key]) => columns[0][key]).map(([key, label]) => (
            <tr key={key}>
              <th>{label}</th>
              {columns.map(
                ({ [key]: estimate }, index) =>
                  estimate && (
                    <Cell
                      key={names[index] + index}
                      estimate={estimate}
                      text={(value) => (index === 2 ? formatSigned(value, digits) : value.toFixed(digits))}
                    />
                  ),
              )}
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {scenes > 1
          ? 'Ranges are 95% bootstrap intervals over scenes, paired for Δ, the first less the second.'
          : 'An interval needs two scenes or more.'}
        {sheet.rows.some(({ isReduced }) => isReduced) && ' Large frames were scored at a reduced size.'}
        {absent.length > 0 && ` There are no ${absent.join(' or ')} frames, which the scorer counts as 0.`}
      </p>
      {sheet.skipped.length > 0 && (
        <p>
          Left out ({sheet.skipped.length}): {sheet.skipped.slice(0, SKIPPED_SHOWN).join(' ')}
        </p>
      )}
      <div className={styles.buttons}>
        <button type="button" onClick={() => exportScores(sheet, 'csv')}>
          Scores as CSV
        </button>
        <button type="button" onClick={() => exportScores(sheet, 'json')}>
          Scores as JSON
        </button>
      </div>
      <h3>Worst frames of {names[0]}</h3>
      <ol className={styles.worst} aria-label="Worst frames">
        {worst.map((row) => (
          <li key={`${row.take} ${row.frame}`}>
            <button type="button" title={row.name} onClick={() => detach(jumpTo(row))}>
              <b>{row[measure].toFixed(digits)}</b>
              <span>{takes > 1 ? `${row.take}, frame ${row.frame}` : `Frame ${row.frame}, ${row.name}`}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
