import type { ReactElement } from 'react';
import { answer, dismissQuestion } from '../../state/opening';
import { detach, useStore } from '../../state/store';
import styles from './QuestionDialog.module.css';

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}

export function QuestionDialog(): ReactElement | null {
  const question = useStore((state) => state.question);
  if (!question) return null;
  return (
    <dialog
      ref={showModal}
      className={styles.dialog}
      aria-label="A question about these files"
      onClose={dismissQuestion}
    >
      <p>{question.text}</p>
      <div>
        {question.options.map(({ value, label }) => (
          <button key={value} type="button" onClick={() => detach(answer(question.id, value))}>
            {label}
          </button>
        ))}
      </div>
      <button type="button" onClick={dismissQuestion}>
        Don’t open
      </button>
    </dialog>
  );
}
