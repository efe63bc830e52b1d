import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import styles from './Notes.module.css';

export function Notes({ notes = [] }: { notes?: string[] }): ReactElement[] {
  return notes.map((note) => (
    <p key={note} className={styles.note}>
      <TriangleAlert aria-hidden /> {note}
    </p>
  ));
}
