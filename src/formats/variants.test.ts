/** Events as their tools store them, beyond the usual forms. */
import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../contract/task';
import { ALL_TIME } from '../events/window';
import { aedat2, aedat2Readout, aedat4 } from '../testing/aedat-files';
import { column, mat, npy, npyFile, text, zip } from '../testing/array-files';
import { join, pack } from '../testing/bytes';
import { blobsOf, drop, readRows } from '../testing/drops';
import { EVENT_WRITERS } from '../testing/event-writers';
import { frame } from '../testing/folder-files';
import { dat, evt2, evt3, evt21, withHeader } from '../testing/prophesee-files';
import { randomRows } from '../testing/synthetic';
import { readAedat4 } from './aedat4/reader';
import { openFiles } from './open';
import { Report } from './report';

const rows = randomRows(300);
const indexed = rows.map((row, i) => [i, ...row]);

test.each([255, 65_535, 2 ** 32 - 1])('OFF stored as %i', async (off) => {
  expect(await readRows(npy(rows.map(([t, x, y, p]) => [t, x, y, p || off])))).toEqual(rows);
});

test.each([
  `0,1,2,3\n${text(rows, ',')}`,
  `0\t1\t2\t3\n${text(
    rows.map(([t, x, y, p]) => [x, y, t, p]),
    '\t',
  )}`,
  `,0,1,2,3\n${text(
    indexed.map(([i, ...row]) => [3 * i, ...row]),
    ',',
  )}`,
  `Unnamed: 0;0;1;2;3\n${text(indexed, ';')}`,
  `"","V1","V2","V3","V4"\n${text(indexed, ',')}`,
  text(indexed),
  ` 0 1 2 3\n${text(indexed)}`,
  `,Unnamed: 0,0,1,2,3\n${text(
    indexed.map((row, i) => [i, ...row]),
    ',',
  )}`,
  ` "Unnamed: 0" 0 1 2 3\n${text(indexed.map((row, i) => [i, ...row]))}`,
])("pandas' header and index, case %#", async (content) => {
  expect(await readRows(content)).toEqual(rows);
});

test('times that count up by one are no index', async () => {
  const steady = rows.map(([, ...rest], i) => [i, ...rest]);
  expect(await readRows(text(steady.map((row) => [...row, 1])))).toEqual(steady);
});

test.each([
  ['% system_ID 21\n', evt2],
  ['% system_ID 48\n', evt3],
  ['% evt 2.1\n% system_ID 39\n', (all) => evt21(all, true)],
  ['% evt 2.1\n% system_ID 55\n', evt21],
  ['% evt 2.1\n% endianness little\n% system_ID 39\n', evt21],
  ['% Date 2015\n', (all) => dat(all, 1)],
  ['% Date 2015\n', dat],
  ['% Version 2\n% system_ID 21\n', dat],
])("Prophesee's header %j, case %#", async (header, write) => {
  expect(await readRows(withHeader(header, write(rows)))).toEqual(rows);
});

test('a RAW file of an unknown camera asks for its encoding', async () => {
  const files = { 'a.raw': withHeader('% system_ID 7\n', evt3(rows)) };
  await expect(drop(files)).rejects.toThrow('names no encoding');
  expect(await (await drop(files, { encoding: 'EVT3' })).rows()).toEqual(rows);
});

test("a colour DAVIS's mosaic becomes colour", async () => {
  const grey = join(
    aedat2(rows),
    aedat2Readout(5000, (x, y) => [1023, 341, 0][(x & 1) + (y & 1)]),
  );
  const colour = join(grey.toString('latin1').replace('DAVIS240C', 'DAVIS240Color'));
  const firstPixel = async (file) => [
    ...(await (await drop({ file })).recording.frames.read(0)).rgba.subarray(0, 3),
  ];
  expect([await firstPixel(colour), await firstPixel(grey)]).toEqual([
    [255, 85, 0],
    [255, 255, 255],
  ]);
});

describe('a time unit that is not the usual one', () => {
  const vid2e = (factor) => {
    const scaled = rows.map(([t, x, y, p]) => [factor * t, x, y, 2 * p - 1]);
    const member = (index) => npyFile("'<i8'", [300], pack('i8', column(scaled, index)));
    return zip({ 'x.npy': member(1), 'y.npy': member(2), 't.npy': member(0), 'p.npy': member(3) });
  };

  test("vid2e's nanoseconds", async () => {
    expect([await readRows(vid2e(1000)), await readRows(vid2e(1))]).toEqual([rows, rows]);
    await expect(readRows(vid2e(999))).rejects.toThrow('time unit');
  });

  test('a few events in milliseconds ask', async () => {
    await expect(readRows(text(rows.map(([t, ...rest]) => [t / 1000, ...rest])))).rejects.toThrow(
      'time unit',
    );
  });
});

describe('two recordings of one length', () => {
  const other = randomRows(300, { seed: 9 });
  const namesOf = (pattern) => ['t', 'x', 'y', 'p'].map((role) => pattern.replace('%', role));
  const members = (pattern, all) =>
    namesOf(pattern).map((name, index) => [
      `${name}.npy`,
      npyFile("'<i8'", [300], pack('i8', column(all, index))),
    ]);

  test.each([
    ['left_%', 'right_%'],
    ['%1', '%2'],
    ['%', '%_right'],
  ])('as arrays %s and %s are both offered', async (first, second) => {
    const files = { 'a.npz': zip(Object.fromEntries([...members(first, rows), ...members(second, other)])) };
    const variable = namesOf(second).join(', ');
    const opened = await drop(files);
    expect([await opened.rows(), opened.notes()]).toEqual([rows, expect.stringContaining(variable)]);
    expect(await (await drop(files, { variable })).rows()).toEqual(other);
  });

  test('as columns of one table, the second is named', async () => {
    const table = [
      [...namesOf('left_%'), ...namesOf('right_%')],
      ...rows.map((row, i) => [...row, ...other[i]]),
    ];
    const opened = await drop({ 'a.csv': text(table, ',') });
    expect([await opened.rows(), opened.notes()]).toEqual([rows, expect.stringContaining('right_t')]);
  });
});

test('labels are not events', async () => {
  const descr = "[('ts', '<i8'), ('x', '<i8'), ('y', '<i8'), ('w', '<i8'), ('h', '<i8')]";
  const labels = npyFile(
    descr,
    [300],
    pack(
      'i8',
      rows.flatMap((row) => [...row, 9]),
    ),
  );
  await expect(readRows(labels, 'a_bbox.npy')).rejects.toThrow('labels, not events');
  await expect(readRows(zip({ 'labels.npy': labels }), 'a.npz')).rejects.toThrow('labels, not events');
  expect(await (await drop({ 'a_bbox.npy': labels, 'a_td.dat': dat(rows) })).rows()).toEqual(rows);
});

describe('tables of a time, an x and a y', () => {
  const boxes = rows.map(([t, x, y], i) => [t, x, y, 20 + (i % 3), 30, i % 2]);

  test.each([
    ['a.csv', `timestamp,x,y,label\n${text(rows, ',')}`],
    ['a.txt', `# t x y id\n${text(rows)}`],
    ['a.csv', `,t,x,y,object_id\n${text(indexed, ',')}`],
    ['a.csv', text(boxes, ',')],
    ['a.npy', npy(boxes)],
  ])('%s holds labels, case %#', async (path, data) => {
    await expect(readRows(data, path)).rejects.toThrow('labels, not events');
    const opened = await drop({ [path]: data, 'a.png': frame(), 'a.dat': dat(rows) });
    expect([await opened.rows(), opened.leftOut]).toEqual([rows, path]);
  });

  test.each([
    ['a.npy', npy(boxes, { isColumnMajor: true })],
    ['a.npz', zip({ 'arr_0.npy': npy(boxes) })],
    ['a.mat', mat(boxes)],
  ])('%s holds boxes', (path, data) => expect(readRows(data, path)).rejects.toThrow('labels, not events'));

  test.each([
    `t,x,y\n${text(rows, ',')}`,
    `y,x,t,sign\n${text(
      rows.map(([t, x, y, p]) => [y, x, t, 2 * p - 1]),
      ',',
    )}`,
    `id,t,x,y,value\n${text(indexed, ',')}`,
    `t,x,y,p,label\n${text(
      rows.map((row) => [...row, 7]),
      ',',
    )}`,
    npy(rows.map((row, i) => [...row, 20 + i, 30])),
    npy(rows.map(([t, x, y, p]) => [x, y, p, t, 30])),
  ])('case %# holds events', async (data) => expect(await readRows(data)).toEqual(rows));
});

test.each(['AEDAT 4', 'AEDAT 2.0', 'EVT 3.0', 'DAT', 'ROS bag', 'npy', 'npz', 'CSV'])(
  'a file of no events is refused: %s',
  async (format) => {
    await expect(readRows(EVENT_WRITERS[format]([]))).rejects.toThrow('holds no events');
  },
);

describe('size', () => {
  const large = randomRows(300, { width: 10_000, height: 9000 });
  test.each([
    { 'a.npy': npy(large) },
    { 'a.npy': npy(randomRows(300, { width: 20_000, height: 20_000, start: 1e6 })) },
    { 'a.csv': `t,x,y,p\n${text(large, ',')}`, 'a.png': frame() },
  ])('events on a sensor over the limit are refused, case %#', async (files) => {
    await expect(drop(files)).rejects.toThrow('over the limit of 8192');
  });

  test('small packets are read many at a time', async () => {
    const many = randomRows(20_000);
    const blob = new Blob([aedat4(many, { perPacket: 10 })]);
    let pieces = 0;
    for await (const _ of (await readAedat4(blob, { path: 'a', report: new Report() })).pieces()) pieces++;
    expect(pieces).toBeLessThan(5);
    expect(await readRows(blob)).toEqual(many);
  });

  test('unpacking an npz reports progress', async () => {
    const labels = new Set();
    await openFiles(
      blobsOf({ 'a.npz': EVENT_WRITERS.npz(rows) }),
      {},
      { step: async (label) => void labels.add(label) },
    );
    expect(labels).toContain('Unpacking');
  });

  test('a window over the limit is refused from the header', async () => {
    // The same block again and again takes no memory.
    const block = new Blob([pack('u4', randomRows(2 ** 17, { gap: 2 }).flat())]);
    const file = new Blob([npyFile("'<u4'", [460 * 2 ** 17, 4], ''), ...Array(460).fill(block)]);
    const { recording } = await drop({ 'a.npy': file });
    await expect(recording.events.between(ALL_TIME, UNWATCHED)).rejects.toThrow('over 60 million');
    expect(recording.index.census.count).toBeLessThan(6e6);
    recording.close();
    const beside = await drop({ 'a.npy': file, 'a.png': frame() });
    beside.recording.close();
    await expect(beside.rowsOfFrame(0)).rejects.toThrow('over 60 million');
  });
});
