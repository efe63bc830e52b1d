import { isCancellation, messageOf } from '../contract/task';
import { QuestionError } from './report';

/** Readers throw a bare cause ("it is empty"); this puts the file's name before it, once. */
export class FileError extends Error {
  constructor(path: string, cause: unknown) {
    super(`${path} could not be read: ${messageOf(cause).replace(/\.$/, '')}.`, { cause });
  }
}

export function blame(path: string, error: unknown): unknown {
  const isFinal = error instanceof FileError || error instanceof QuestionError;
  if (isFinal || isCancellation(error)) return error;
  // Typed arrays and DataViews throw this when a length or offset in the file leads nowhere.
  return new FileError(path, error instanceof RangeError ? 'it is damaged or cut short' : error);
}

export async function reading<T>(path: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw blame(path, error);
  }
}
