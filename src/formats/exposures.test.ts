import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../contract/task';
import { aedat2, aedat2Readout, aedat4 } from '../testing/aedat-files';
import { mat, npy, text, zip } from '../testing/array-files';
import { join } from '../testing/bytes';
import { drop, filesIn } from '../testing/drops';
import { frame, moving, named } from '../testing/folder-files';
import { seeGroup } from '../testing/see-files';
import { DATA, hasData, WITHOUT_DATA } from '../testing/shared-data';
import { EPOCH_US, randomRows, rowsOf } from '../testing/synthetic';
import { readAnchored } from './anchored-window';
import { openExcerpt } from './excerpt/reader';
import { writeExcerpt } from './excerpt/writer';
import { exposureOf } from './exposures';

const range = (from, to = from) => ({ from, to });
const spanOf = (rows) => range(rows[0][0], rows.at(-1)[0]);
const ROWS = randomRows(4000, { start: 0, gap: 60 });
const listed = (list, count = 3) => ({
  ...moving(['0.png', '1.png', '2.png'].slice(0, count)),
  'events.npy': npy(ROWS),
  'timestamps.txt': list,
});
const THREE = '10000 20000\n50000 60000\n90000 100000\n';
const ownRows = (seed) => randomRows(200, { seed, start: 0 });
const OWN_CLOCKS = {
  ...moving(['0.png', '1.png', '2.png']),
  ...named(['0.txt', '1.txt', '2.txt'], (index) => text(ownRows(index))),
};

describe('a list of times', () => {
  test.each([
    THREE,
    'start,end\r\n10000,20000\r\n\r\n50000,60000\r\n90000,100000\r\n',
    '0,01;0,02\n0,05;0,06\n0,09;0,1\n',
    '0.01,0.02\n0.05,0.06\n0.09,0.1\n',
    '0\t10\t20\n1\t50\t60\n2\t90\t100\n',
    '0.09 0.1 images/2.png\n0.01 0.02 images/0.png\n0.05 0.06 images/1.png\n',
  ])('gives starts and ends: %j', async (list) => {
    const { recording, exposures } = await drop(listed(list));
    expect(await exposures()).toEqual([range(10_000, 20_000), range(50_000, 60_000), range(90_000, 100_000)]);
    expect(recording.times).toEqual([15_000, 55_000, 95_000]);
    expect(recording.exposures.source).toBe('list');
  });

  test.each([
    '0 15000\n1 55000\n2 95000\n',
    '0 15\n10 55\n20 95\n',
    '0,015\n0,055\n0,095\n',
    '15000 15000\n55000 55000\n95000 95000\n',
  ])('gives instants: %j', async (list) => {
    expect(await (await drop(listed(list))).exposures()).toEqual(
      [15_000, 55_000, 95_000].map((t) => range(t)),
    );
  });

  test.each([
    ['0 90000', range(0, 90_000)],
    ['0.01 0.03', range(10_000, 30_000)],
    ['30000 30000', range(30_000)],
    ['30000', spanOf(ROWS)],
  ])('of one frame: %j', async (list, exposure) => {
    expect(await (await drop(listed(list, 1))).exposures()).toEqual([exposure]);
  });

  test('moves with the frames when they are started with the events', async () => {
    const late = { ...listed(THREE), 'events.npy': npy(randomRows(4000, { start: 7e6, gap: 60 })) };
    const { recording, exposures } = await drop(late, { clocks: 'together' });
    expect(await exposures()).toEqual(recording.times.map((time) => range(time - 5000, time + 5000)));
    expect(recording.times[0]).toBeGreaterThanOrEqual(7e6);
  });
});

test("SEE-600K's names give exposures, which stay with their registered frames", async () => {
  const { recording, exposures } = await drop(seeGroup('g'));
  expect(recording.times[0]).toBe(EPOCH_US + 40_000);
  expect(await exposures()).toEqual(recording.times.map((time) => range(time, time + 5000)));
});

test('AEDAT 4 gives a start and an end, or a length', async () => {
  const picture = { type: 0, pixels: new Uint8Array(64 * 48) };
  const frames = [
    { ...picture, time: 5000, times: { 3: 4000, 4: 6000 } },
    { ...picture, time: 9000, times: { 11: 700 } },
    { ...picture, time: 13_000 },
  ];
  const { exposures } = await drop({ 'a.aedat4': aedat4(ROWS, { frames }) });
  expect(await exposures()).toEqual([range(4000, 6000), range(9000, 9700), range(13_000)]);
});

test('AEDAT 2.0 exposes from the reset levels to the signal levels', async () => {
  const readouts = [50_000, 90_000].map((time) => aedat2Readout(time, () => 100, 3000));
  const { exposures } = await drop({ 'a.aedat': join(aedat2(randomRows(100)), readouts) });
  expect(await exposures()).toEqual([range(47_000, 50_000), range(87_000, 90_000)]);
});

test("a MAT file's start and end are in its events' unit", async () => {
  const seconds = ROWS.map(([t, ...rest]) => [t / 1e6, ...rest]);
  const events = mat(seconds, { start_timestamp: 0.02, end_timestamp: 0.07 });
  const { recording, exposures } = await drop({ 'a.png': frame(), 'a.mat': events });
  expect(await exposures()).toEqual([range(20_000, 70_000)]);
  expect(recording.exposures.source).toBe('eventFile');
});

describe('frames with event files of their own and no times', () => {
  test("take their events' span, which a time shift does not carry along", async () => {
    for (const choices of [{}, { timeShift: '2' }]) {
      const { recording, exposures } = await drop(OWN_CLOCKS, choices);
      expect(await exposures()).toEqual([0, 1, 2].map((index) => spanOf(ownRows(index))));
      expect([recording.events.clock, recording.exposures.source]).toEqual(['own', 'events']);
    }
  });

  test.each([1, 1.05, 4])("get no other file's events in a window of length %f", async (windowLength) => {
    const { recording } = await drop(OWN_CLOCKS);
    const { events } = await readAnchored(recording, 0, 'around', { windowLength }, UNWATCHED);
    expect(rowsOf(events)).toEqual(ownRows(0));
  });
});

test.each(['0', '55'])(
  'timed frames with a file each read any window, shifted by %s ms',
  async (timeShift) => {
    const times = [0, 1, 2, 3, 4, 5].map((index) => 20_000 * index);
    const rowsFrom = (index) => ROWS.filter(([t]) => t >= times[index] && t < times[index] + 20_000);
    const files = {
      ...moving(times.map((_, index) => `${index}.png`)),
      ...named(
        times.map((_, index) => `${index}.npy`),
        (index) => npy(rowsFrom(index)),
      ),
      'timestamps.txt': times.join('\n'),
    };
    const { recording, rows } = await drop(files, { timeShift, window: 'time' });
    expect(recording.events.clock).toBe('shared');
    const all = await rows();
    for (const { from, to } of [range(0, 61_000), range(59_000, 101_000), range(110_000, 200_000)])
      expect(await rows({ from, to })).toEqual(all.filter(([t]) => t >= from && t < to));
  },
);

test('a correction keeps the instant', async () => {
  const corrected = async (choices) => (await (await drop(listed(THREE), choices)).exposures())[1];
  expect(await corrected({ exposure: 'none' })).toEqual(range(55_000));
  expect(await corrected({ exposure: 'set', exposureLength: '30' })).toEqual(range(40_000, 70_000));
  await expect(corrected({ exposure: 'set', exposureLength: '-1' })).rejects.toThrow('0 ms or more');
});

test('an anchored window is widened to hold the exposure, ends included', async () => {
  const { recording } = await drop(listed(THREE));
  const read = (kind, options = {}) => readAnchored(recording, 1, kind, options, UNWATCHED);
  const { anchor, events } = await read('before');
  expect(anchor).toEqual({ exposure: range(50_000, 60_000), window: range(15_000, 60_000) });
  expect(rowsOf(events)).toEqual(ROWS.filter(([t]) => t >= 15_000 && t <= 60_000));
  expect((await read('exposure')).anchor.window).toEqual(range(50_000, 60_000));
  expect((await read('before', { sharpen: false })).anchor).toEqual({
    exposure: range(55_000),
    window: range(15_000, 55_000),
  });
});

describe.each([
  ['shared', listed(THREE)],
  ['own', OWN_CLOCKS],
])('an excerpt with the clock %s', (clock, files) => {
  const excerptOf = async () => {
    const { recording, exposures } = await drop(files);
    return {
      recording,
      whole: await exposures(),
      blob: await writeExcerpt(recording, { first: 1, last: 2 }, UNWATCHED),
    };
  };

  test('keeps it, and the exposures', async () => {
    const { recording, whole, blob } = await excerptOf();
    const excerpt = await openExcerpt(blob);
    expect([excerpt.events.clock, excerpt.exposures.source]).toEqual([clock, recording.exposures.source]);
    expect(await exposureOf(excerpt, 1, UNWATCHED)).toEqual(whole[2]);
  });

  test('shows it by its events, if it was stored without', async () => {
    const { recording, whole, blob } = await excerptOf();
    const members = unzipSync(new Uint8Array(await blob.arrayBuffer()));
    const stored = JSON.parse(Buffer.from(members['excerpt.json']).toString(), (key, value) =>
      /^exposure|Clock$/.test(key) ? undefined : value,
    );
    const excerpt = await openExcerpt(
      new Blob([zip({ ...members, 'excerpt.json': JSON.stringify(stored) })]),
    );
    expect(excerpt.events.clock).toBe(clock);
    expect(await exposureOf(excerpt, 1, UNWATCHED)).toEqual(
      clock === 'own' ? whole[2] : range(recording.times[2]),
    );
  });
});

test('the real recordings open with all their events, at their listed times', async ({ skip }) => {
  skip(!hasData, WITHOUT_DATA);
  for (const { folder, frames, events } of JSON.parse(
    readFileSync(`${DATA}/recordings/index.json`, 'utf8'),
  )) {
    const files = filesIn(`${DATA}/recordings/${folder}`);
    const { recording, exposures, notes } = await drop(files);
    const { count, first, last } = recording.index.census;
    const rows = files['timestamps.txt']
      .toString()
      .trim()
      .split('\n')
      .map((line) => line.split(' ').map(Number));
    const expected = frames === 1 ? [range(first, last)] : rows.map((row) => range(...row));
    expect([folder, recording.frames.count, count, notes()]).toEqual([folder, frames, events, '']);
    expect([folder, await exposures()]).toEqual([folder, expected]);
    expect([folder, recording.events.clock]).toEqual([folder, frames === 1 ? 'own' : 'shared']);
  }
});

test('real AEDAT 4 and MAT files give their exposures', async ({ skip }) => {
  skip(!hasData, WITHOUT_DATA);
  const [cradle] = await (await drop(filesIn(`${DATA}/originals/newtons-cradle`))).exposures();
  expect(cradle.to - cradle.from).toBe(20_000);
  expect(await (await drop(filesIn(`${DATA}/originals/chessboard`))).exposures()).toEqual([
    range(1_615_005_587_791_973, 1_615_005_587_895_972),
  ]);
});
