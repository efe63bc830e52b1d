import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paint } from '../testing/synthetic';
import { warpingError } from './warping';

const view = (dx, dy, brighter = 0) =>
  paint(128, 96, (x, y) => {
    const [u, v] = [x + dx, y + dy];
    const level =
      120 +
      35 * Math.sin(u / 9 + Math.sin(v / 13)) +
      35 * Math.cos(v / 7 + u / 23) +
      12 * Math.sin(u / 3) * Math.cos(v / 4);
    return [level + brighter, level + brighter, level + brighter];
  });

test('motion that the references share is no error, and a jump in brightness is its square', () => {
  const shifts = fc.integer({ min: -6, max: 6 });
  fc.assert(
    fc.property(shifts, shifts, (dx, dy) => {
      const earlier = { picture: view(0, 0), reference: view(0, 0) };
      const errorWith = (brighter) =>
        warpingError(earlier, { picture: view(dx, dy, brighter), reference: view(dx, dy) });
      expect(errorWith(0)).toBeLessThan(3e-4);
      expect(errorWith(25.5)).toBeCloseTo(0.01, 2.7);
    }),
    { numRuns: 12 },
  );
});
