import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { closePanel } from '../../state/store';
import styles from './SidePanel.module.css';

interface Props {
  title: string;

  children: ReactNode;
}

export function SidePanel({ title, children }: Props): ReactElement {
  return (
    <aside className={styles.panel} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button type="button" aria-label={`Close ${title}`} onClick={closePanel}>
          <X />
        </button>
      </header>
      {children}
    </aside>
  );
}
