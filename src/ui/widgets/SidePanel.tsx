import { X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import styles from './SidePanel.module.css';

interface Props {
  title: string;
  onClose: () => void;
  children: ReactNode;
}

export function SidePanel({ title, onClose, children }: Props): ReactElement {
  return (
    <aside className={styles.panel} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button type="button" aria-label={`Close ${title}`} onClick={onClose}>
          <X />
        </button>
      </header>
      {children}
    </aside>
  );
}
