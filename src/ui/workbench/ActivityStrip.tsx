import type { ReactElement } from 'react';
import { useStore } from '../../state/store';
import { useEngineAnswer } from './useEngineAnswer';
import styles from './Workbench.module.css';

/** The exposures and the event rate, above the timeline's slider. */
export function ActivityStrip(): ReactElement {
  const last = useStore((state) => (state.recording?.positions ?? 1) - 1);
  const {
    places = [],
    eventsPerSecond = [],
    exposures = [],
  } = useEngineAnswer(last, (engine) => engine.activity()) ?? {};
  const most = Math.max(...eventsPerSecond, 1);
  const points = places
    .map((place, index) => `${place},${1 - (0.95 * eventsPerSecond[index]) / most}`)
    .join(' ');
  return (
    <figure className={styles.activity} aria-label="Exposures and the event rate">
      <figcaption>
        Events, up to {(most / 1e6).toPrecision(2)} million a second
        {exposures.length > 0 && '; bands are exposures'}
      </figcaption>
      <svg viewBox={`0 0 ${last} 1`} preserveAspectRatio="none" aria-hidden>
        {exposures.map(({ from, to }) => (
          <path key={from} d={`M${from} 0H${to}V1H${from}Z`} />
        ))}
        <polyline points={points} />
      </svg>
    </figure>
  );
}
