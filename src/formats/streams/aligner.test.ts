import { describe, expect, test } from 'vitest';
import { aedat4 } from '../../testing/aedat-files';
import { npy, text } from '../../testing/array-files';
import { drop } from '../../testing/drops';
import { png } from '../../testing/image-files';
import { randomRows, scene } from '../../testing/synthetic';

const rows = randomRows(2000);
const beside = (events, choices = {}, [width, height] = [64, 48]) =>
  drop({ 'a.png': png(scene(width, height)), 'a.events': events }, choices);

describe('coordinates off the sensor', () => {
  const strays = [
    [1500, 65_500, 3, 1],
    [1600, -7, 3, 1],
    [1700, 3, 2000, 0],
  ];
  const withStrays = [...rows, ...strays].sort((a, b) => a[0] - b[0]);

  test.each([
    ['beside a frame', () => beside(npy(withStrays))],
    ['alone, with no stated size', () => drop({ 'a.npy': npy(withStrays) })],
  ])('are dropped and counted, %s', async (_, open) => {
    const { recording, rows: read } = await open();
    expect(await read()).toEqual(rows);
    expect(recording.index.census).toMatchObject({ count: 2000, dropped: 3 });
    expect(recording.events.sensor).toEqual({ width: 64, height: 48 });
  });

  test('a guessed sensor grows when later events lie beyond it', async () => {
    const late = randomRows(140_000, { start: 9_000_000, width: 640, height: 480 });
    const { recording, rows: read } = await drop({ 'a.npy': npy([...randomRows(140_000), ...late]) });
    expect(await read()).toHaveLength(280_000);
    expect(recording.events.sensor).toEqual({ width: 640, height: 480 });
  });
});

test('rows before columns, counted from 1, come out aligned', async () => {
  const opened = await beside(text(rows.map(([t, x, y, p]) => [t, y + 1, x + 1, p])));
  expect(await opened.rows()).toEqual(rows);
  expect([opened.decision('axes').value, opened.decision('origin').value]).toEqual(['swapped', '1']);
});

describe('events and frames of different sizes', () => {
  test('of the same shape are scaled, with a note', async () => {
    const opened = await beside(aedat4(rows), {}, [128, 96]);
    expect(await opened.rows()).toEqual(rows.map(([t, x, y, p]) => [t, 2 * x + 1, 2 * y + 1, p]));
    expect(opened.notes()).toContain('64×48 and the frames 128×96');
  });

  test('are noticed where no header states the size', async () => {
    const davis = npy(randomRows(20_000, { width: 346, height: 260 }));
    expect((await beside(davis, {}, [692, 520])).decision('scaling').value).toBe('scale');
    expect((await beside(davis, {}, [173, 130])).decision('scaling').value).toBe('scale');
  });

  test('can be scaled by correcting the sensor size, where the events show none', async () => {
    const corrected = await beside(npy(rows), { sensor: '320×240' }, [640, 480]);
    expect(await corrected.rows()).toEqual(rows.map(([t, x, y, p]) => [t, 2 * x + 1, 2 * y + 1, p]));
  });

  test('of another shape raise a question', async () => {
    await expect(beside(aedat4(rows), {}, [100, 48])).rejects.toThrow('64×48 and the frames 100×48');
    expect(await (await beside(aedat4(rows), { scaling: 'keep' }, [100, 48])).rows()).toEqual(rows);
  });
});

test.each([
  [{ flip: 'x' }, ([t, x, y, p]) => [t, 63 - x, y, p]],
  [{ flip: 'y' }, ([t, x, y, p]) => [t, x, 47 - y, p]],
  [{ polarity: 'inverted' }, ([t, x, y, p]) => [t, x, y, 1 - p]],
  [{ timeShift: '-1.5' }, ([t, ...rest]) => [t - 1500, ...rest]],
  [{ timeUnit: 'ms' }, ([t, ...rest]) => [t * 1000, ...rest]],
  [{ axes: 'swapped' }, ([t, x, y, p]) => [t, y, x, p]],
])('the correction %o is applied', async (choices, expected) => {
  expect(await (await drop({ 'a.npy': npy(rows) }, choices)).rows()).toEqual(rows.map(expected));
});
