import { isCancellation, messageOf } from '../contract/task';
import { CHANGED_FILE, isOfChangedFile } from './changed-file';
import { QuestionError } from './report';

export const NOT_LOADED = 'a part of Evlux did not load. Check the network, and try again';

/** Readers throw a bare cause ("it is empty"); this puts the file's name before it, once. */
export class FileError extends Error {
  constructor(path: string, cause: unknown) {
    super(`${path} could not be read: ${messageOf(cause).replace(/\.$/, '')}.`, { cause });
  }
}

/** What the language throws at faulty code. By name, since an error loses its class between workers. */
const OWN_FAILURES = ['RangeError', 'TypeError', 'ReferenceError'];

export function blame(path: string, error: unknown): unknown {
  const isFinal = error instanceof FileError || error instanceof QuestionError;
  if (isFinal || isCancellation(error)) return error;
  if (isOfChangedFile(error)) return new FileError(path, new Error(CHANGED_FILE, { cause: error }));
  if (!(error instanceof Error && OWN_FAILURES.includes(error.name))) return new FileError(path, error);
  const explanation = `Evlux itself failed (${error.name}: ${error.message}), and the file may well be sound. Please report this`;
  return new FileError(path, new Error(explanation, { cause: error }));
}

export async function reading<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw blame(path, error);
  }
}
