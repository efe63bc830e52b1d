/** One file of a drop is cut or corrupted. */
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { column, npy, npyFile, text } from '../testing/array-files';
import { join, pack } from '../testing/bytes';
import { drop } from '../testing/drops';
import { moving, named } from '../testing/folder-files';
import { numbered, ROWS, TIMES } from '../testing/timed-frames';

const vector = (values) => npyFile("'<i8'", [values.length], pack('i8', values));
const levels = (count) => Array.from({ length: count }, (_, i) => i % 251);
const FRAMES = moving(numbered('%.png'));
const COLUMNS = named(['e_t.npy', 'e_x.npy', 'e_y.npy', 'e_p.npy'], (index) => vector(column(ROWS, index)));

async function contentsOf(files) {
  const { recording, rows } = await drop(files);
  const pictures = [];
  for (let index = 0; index < recording.frames.count; index++) {
    const { width, height, rgba } = await recording.frames.read(index);
    expect(rgba.length).toBe(4 * width * height);
    pictures.push(Buffer.from(rgba).toString('base64'));
  }
  return { pictures, times: recording.times, rows: recording.events ? await rows() : [] };
}

function clearError({ message }) {
  expect(message).toMatch(/\.(npy|txt|csv)/);
  expect(message).not.toMatch(/undefined|Cannot read|Evlux itself/);
}

describe.each([
  ['an npy picture', 'a.npy', { 'a.npy': npyFile("'|u1'", [10, 12, 3], pack('u1', levels(360))) }],
  ['an npy picture of floats', 'a.npy', { 'a.npy': npyFile("'<f4'", [10, 12, 3], pack('f4', levels(360))) }],
  ['an npy stack', 'a.npy', { 'a.npy': npyFile("'<u2'", [3, 10, 12], pack('u2', levels(360))) }],
  ['a column of times', 'e_t.npy', COLUMNS],
  ['a column of polarities', 'e_p.npy', COLUMNS],
  ['a list of times', 'times.txt', { ...FRAMES, 'times.txt': text(TIMES.map((time, i) => [i, time, 500])) }],
  [
    'a table of times',
    'times.csv',
    { ...FRAMES, 'times.csv': text([['id', 'time'], ...TIMES.entries()], ',') },
  ],
  [
    'an npy list of times',
    'times.npy',
    {
      ...FRAMES,
      'times.npy': npy(
        TIMES.map((time) => [time / 1e6]),
        { code: 'f8' },
      ),
    },
  ],
])('%s', (_, path, files) => {
  const whole = join(files[path]);
  const place = fc.oneof(fc.nat(Math.min(whole.length - 1, 100)), fc.nat(whole.length - 1));
  const open = (bytes) => contentsOf({ ...files, [path]: bytes }).catch(clearError);

  test('cut anywhere, gives the pictures and events before the cut or a clear error', async () => {
    const { pictures, rows } = await contentsOf(files);
    await fc.assert(
      fc.asyncProperty(place, async (length) => {
        const kept = await open(whole.subarray(0, length));
        if (!kept) return;
        expect(pictures).toEqual(expect.arrayContaining(kept.pictures));
        expect(kept.rows).toEqual(rows.slice(0, kept.rows.length));
      }),
    );
  });

  test('corrupted, gives whole frames at sorted times or a clear error', async () => {
    await fc.assert(
      fc.asyncProperty(place, fc.nat(255), async (at, value) => {
        const { times = [] } = (await open(whole.with(at, value))) ?? {};
        expect(times.filter(Number.isFinite)).toEqual(times.toSorted((a, b) => a - b));
      }),
    );
  });
});
