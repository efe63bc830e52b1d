import { messageOf } from '../contract/task';
import { QuestionError } from '../formats/report';

export const EXIT = { failed: 1, usage: 2, incomplete: 3 };

/** The options are wrong, and nothing has been written. */
export class UsageError extends Error {}

/** Where the page would ask, the command says how to answer. */
export function explain(error: unknown): string {
  if (!(error instanceof QuestionError)) return messageOf(error);
  const { id, text, options } = error.question;
  return `${text} Add ${options.map(({ value, label }) => `--choose "${id}=${value}" (${label})`).join(', or ')}.`;
}
