import { expect, test } from 'vitest';
import { footnoteOf } from './footnote';

test('a note that holds only for some rows names them', () => {
  const real = ['Events: recorded.', 'B 0.4.'];
  expect(footnoteOf([real, real])).toBe('Events: recorded. B 0.4.');
  expect(footnoteOf([real, ['Events: simulated.', 'Input: degraded.', 'B 0.4.'], real])).toBe(
    'B 0.4. Rows 1, 3 only – Events: recorded. Row 2 only – Events: simulated. Input: degraded.',
  );
});
