import type { ReactElement } from 'react';
import { answer } from '../../state/correcting';
import { dismissQuestion } from '../../state/opening';
import { detach, useStore } from '../../state/store';
import { Dialog } from '../widgets/Dialog';
import { Message } from '../widgets/Message';

export function QuestionDialog(): ReactElement | null {
  const question = useStore((state) => state.question);
  if (!question) return null;
  return (
    <Dialog label="A question about these files" onClose={dismissQuestion}>
      <p>
        <Message text={question.text} />
      </p>
      <footer>
        {question.options.map(({ value, label }) => (
          <button key={value} type="button" onClick={() => detach(answer(question.id, value))}>
            {label}
          </button>
        ))}
        <button type="button" onClick={dismissQuestion}>
          Don’t open
        </button>
      </footer>
    </Dialog>
  );
}
