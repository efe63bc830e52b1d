/** Four timed frames and their events, for the tests of layouts. */
import { expect } from 'vitest';
import { drop } from './drops';
import { randomRows } from './synthetic';

export const TIMES = [10_000, 30_000, 50_000, 90_000];
export const ROWS = randomRows(400, { start: 10_000, gap: 400 });
export const numbered = (pattern, count = 4) =>
  Array.from({ length: count }, (_, i) => pattern.replace('%', `00${i}`));
export const between = (from, to) => ROWS.filter(([t]) => t >= from && t < to);
export const LIST = TIMES.join('\n');

export async function expectTimed(files, choices) {
  const opened = await drop(files, choices);
  expect(opened.recording.times).toEqual(TIMES);
  expect(await opened.rowsOfFrame(1)).toEqual(between(10_000, 50_000));
  return opened;
}
