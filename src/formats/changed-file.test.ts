import { expect, test } from 'vitest';
import { damaged } from './bytes/damage';
import { blame } from './errors';

test.each([
  new DOMException('typically due to permission problems', 'NotReadableError'),
  new TypeError('network error'),
  damaged(Object.assign(new Error('It could not be found'), { name: 'NotFoundError' })),
])('a browser’s refusal to read is no fault of the file or of Evlux: %s', (error) => {
  expect(blame('a.h5', error).message).toBe(
    'a.h5 could not be read: it was changed, moved or deleted after it was opened. Open it again.',
  );
});
