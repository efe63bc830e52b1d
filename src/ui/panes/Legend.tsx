import type { ReactElement } from 'react';
import styles from './Panes.module.css';

type Colour = readonly number[];

function css(colour: Colour): string {
  return `rgb(${colour.join(' ')})`;
}

export function Key({ colour, label }: { colour: Colour; label: string }): ReactElement {
  return (
    <span className={styles.key}>
      <i style={{ background: css(colour) }} />
      {label}
    </span>
  );
}

export function Ramp({ colours, label }: { colours: Colour[]; label: string }): ReactElement {
  return (
    <span className={styles.key}>
      <i style={{ width: '2.5rem', background: `linear-gradient(90deg, ${colours.map(css).join()})` }} />
      {label}
    </span>
  );
}
