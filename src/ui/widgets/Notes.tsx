import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { Message } from './Message';
import styles from './Notes.module.css';

export function Notes({ notes = [] }: { notes?: string[] }): ReactElement[] {
  return notes.map((note) => (
    <p key={note} className={styles.note}>
      <TriangleAlert aria-hidden />{' '}
      <span>
        <Message text={note} />
      </span>
    </p>
  ));
}
