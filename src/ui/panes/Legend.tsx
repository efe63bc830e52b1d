import type { ReactElement } from 'react';
import type { ColourKey } from './keys';
import styles from './Panes.module.css';

export function Legend({ keys }: { keys: ColourKey[] }): ReactElement[] {
  return keys.map(({ colours, label }) => {
    const css = colours.map((colour) => `rgb(${colour.join(' ')})`).join();
    return (
      <span key={label} className={styles.key}>
        <i
          style={
            colours.length > 1
              ? { width: '2.5rem', background: `linear-gradient(90deg, ${css})` }
              : { background: css }
          }
        />
        {label}{' '}
      </span>
    );
  });
}
