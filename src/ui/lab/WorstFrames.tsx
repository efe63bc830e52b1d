import { type ReactElement, useMemo, useState } from 'react';
import { METRICS, type MetricId } from '../../metrics/list';
import { hardestFrames, worstFrames } from '../../metrics/sheet';
import type { ScoreSheet } from '../../state/lab/results';
import { jumpTo } from '../../state/lab/scoring';
import { detach } from '../../state/store';
import { formatSigned } from '../format';
import { ChoiceField, Fields } from '../widgets/Fields';
import styles from './Lab.module.css';

const SHOWN = 8;
/** In place of a method's index. */
const NONE = -1;

export function WorstFrames({ sheet, metric }: { sheet: ScoreSheet; metric: MetricId }): ReactElement {
  const [method, setMethod] = useState(0);
  const [wanted, setRival] = useState(NONE);
  const rival = method === NONE || wanted === method ? NONE : wanted;
  const { frames, takes } = useMemo(() => {
    const ranked =
      method === NONE
        ? hardestFrames(sheet, metric)
        : worstFrames(sheet, metric, method, rival === NONE ? undefined : rival);
    return { frames: ranked.slice(0, SHOWN), takes: new Set(sheet.rows.map(({ take }) => take)).size };
  }, [sheet, metric, method, rival]);
  const options = sheet.methods.map(({ label }, value) => ({ value, label }));
  const { digits } = METRICS[metric];
  return (
    <>
      <h3>Worst frames</h3>
      {options.length > 1 && (
        <Fields>
          <ChoiceField
            label="Frames of"
            options={[...options, { value: NONE, label: 'All: where even the best fails' }]}
            value={method}
            onChange={setMethod}
          />
          {method !== NONE && (
            <ChoiceField
              label="Losing to"
              options={[
                { value: NONE, label: 'No other method' },
                ...options.filter(({ value }) => value !== method),
              ]}
              value={rival}
              onChange={setRival}
            />
          )}
        </Fields>
      )}
      {frames.length === 0 && <p>It loses on no frame.</p>}
      <ol className={styles.worst} aria-label="Worst frames">
        {frames.map(({ row, value }) => (
          <li key={`${row.take} ${row.frame}`}>
            <button type="button" title={row.name} onClick={() => detach(jumpTo(row))}>
              <b>{rival === NONE ? value.toFixed(digits) : formatSigned(value, digits)}</b>
              <span>{takes > 1 ? `${row.take}, frame ${row.frame}` : `Frame ${row.frame}, ${row.name}`}</span>
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
