/** A browser reads a dropped file only while it is as it was when it was dropped. */

/** Chromium's and WebKit's names, then Firefox's. */
const REFUSALS = ['NotReadableError', 'NotFoundError', 'AbortError'];

export const CHANGED_FILE = 'it was changed, moved or deleted after it was opened. Open it again';

/** By name, since an error loses its class between workers. Chromium's streams call it a network error. */
export function isOfChangedFile(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { name, message, cause } = error;
  return (
    REFUSALS.includes(name) || (name === 'TypeError' && message === 'network error') || isOfChangedFile(cause)
  );
}
