import type { ReactElement } from 'react';
import styles from './Lab.module.css';

const COLOURS = ['#ff6b5e', '#5fd068', '#5ab0ff'];

/** On a square-root scale, so that a spike at black or white does not flatten the rest. */
export function Histogram({ name, counts }: { name: string; counts: Uint32Array[] }): ReactElement {
  const most = Math.max(...counts.map((colour) => Math.max(...colour)));
  const total = 3 * counts[0].reduce((sum, count) => sum + count, 0);
  const shareAt = (level: number): string =>
    `${((100 * counts.reduce((sum, colour) => sum + colour[level], 0)) / total).toFixed(1)}%`;
  return (
    <figure className={styles.histogram}>
      <figcaption>
        {name}
        <span>
          {shareAt(0)} at 0 · {shareAt(255)} at 255
        </span>
      </figcaption>
      <svg viewBox="0 0 256 1" preserveAspectRatio="none" aria-hidden>
        {counts.map((colour, index) => (
          <path
            key={COLOURS[index]}
            fill={COLOURS[index]}
            d={`M0 1${Array.from(colour, (count) => `V${(1 - Math.sqrt(count / most)).toFixed(3)}h1`).join('')}V1`}
          />
        ))}
      </svg>
    </figure>
  );
}
