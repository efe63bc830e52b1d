/** Whether the memory ran out, in any browser's words. That says nothing about the file. */
function isOutOfMemory(error: unknown): boolean {
  return error instanceof Error && /allocation failed|out of memory/i.test(error.message);
}

/**
 * For bytes that a check, or a library's decoder, has refused. The check's or the decoder's own words mean
 * nothing to a user, and are kept as the cause.
 */
export function damaged(cause: unknown, message = 'it is damaged or cut short'): Error {
  return new Error(isOutOfMemory(cause) ? 'the memory ran out. Close other tabs, and try again' : message, {
    cause,
  });
}
