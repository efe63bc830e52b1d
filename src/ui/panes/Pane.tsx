import type { ReactElement, ReactNode } from 'react';
import styles from './Panes.module.css';

interface Props {
  title: string;
  /** What the picture is, in a word or two. */
  tag?: string;
  detail?: ReactNode;
  /** Laid over the picture. */
  message?: ReactNode;
  freshness?: 'current' | 'updating' | 'stopped';
  children: ReactNode;
}

export function Pane({ title, tag, detail, message, freshness = 'current', children }: Props): ReactElement {
  return (
    <section
      className={styles.pane}
      aria-label={title}
      aria-busy={freshness === 'updating'}
      data-freshness={freshness}
    >
      <header>
        <h2>{title}</h2>
        {tag && <span className={styles.tag}>{tag}</span>}
        <span className={styles.detail}>{detail}</span>
      </header>
      <div className={styles.picture}>
        {children}
        {message && <div className={styles.message}>{message}</div>}
      </div>
    </section>
  );
}
