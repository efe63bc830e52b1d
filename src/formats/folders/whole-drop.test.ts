import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { npy, text, zip } from '../../testing/array-files';
import { drop } from '../../testing/drops';
import { eventsOf, frame, moving, named, unrelated } from '../../testing/folder-files';
import { EPOCH_US, randomRows } from '../../testing/synthetic';
import { between, expectTimed, LIST, numbered, ROWS, TIMES } from '../../testing/timed-frames';

describe('frames get no synthesised events while events lie unread', () => {
  const frames = { ...moving(numbered('r/images/%.png')), 'r/timestamps.txt': LIST };

  test.each([
    ['r/events.txt', ''],
    ['r/events.txt', 't x y p\n'],
    ['r/events.txt', text(ROWS.map((row) => row.slice(0, 3)))],
    ['r/events/left/events.h5', ''],
    ['r/events/000.npy', npy([[1, 2, 3]])],
    ['r/images/events.csv.gz', Buffer.of(0x1f, 0x8b)],
    ['r/recording.mcap', Buffer.from('\x89MCAP0\r\n', 'latin1')],
    ['r/take.bin', '#!AER-DAT3.1\r\n'],
    ['r/events.txt.gz', Buffer.of(0x1f, 0x8b)],
    ['r/events.zip', ''],
    ['r/take.aedat', '#!AER-DAT3.1\r\n'],
  ])('%s refuses them, case %#', async (path, data) => {
    await expect(drop({ ...frames, [path]: data })).rejects.toThrow(`${path} could not be read`);
  });

  test('a zip of events within a zip refuses them', async () => {
    const outer = zip({ ...frames, 'r/events.zip': zip({ 'events.txt': text(ROWS) }) });
    await expect(drop({ 'a.zip': outer })).rejects.toThrow(/events\.zip.*Unpack the outer one/);
  });

  test.each([
    ['r/data.txt.gz', Buffer.of(0x1f, 0x8b)],
    ['r/davis346/events.aedat', '#!AER-DAT3.1\r\n'],
    ['r/prophesee/events.raw', ''],
    ['r/sensors/dvs1/events.txt.gz', Buffer.of(0x1f, 0x8b)],
  ])('%s is asked about, unless they have other events', async (path, data) => {
    const files = { ...frames, [path]: data };
    await expect(drop(files)).rejects.toMatchObject({
      question: { id: 'unreadEvents', text: expect.stringContaining(`${path} could not be read`) },
    });
    expect((await drop(files, { unreadEvents: 'without' })).leftOut).toBe(path);
    await expectTimed({ ...files, 'r/events.npy': npy(ROWS) });
  });

  test("another sequence's unread events are not theirs", async () => {
    const other = { ...moving(numbered('s/images/%.png')), 's/prophesee/events.raw': '' };
    expect((await drop({ ...frames, ...other })).recording.times).toEqual(TIMES);
  });

  test('events in a folder of another name are asked about', async () => {
    const files = { ...frames, 'r/monday/take.npy': npy(ROWS) };
    await expect(drop(files)).rejects.toThrow('could be those in r/monday');
    await expectTimed(files, { eventFolder: 'r/monday' });
    expect((await drop(files, { eventFolder: '/' })).recording.events).toBeUndefined();
  });

  test('a video asks too', async () => {
    const files = { 'clip.mp4': '\0\0\0\x08ftyp', 'left.npy': npy(ROWS), 'right.npy': npy(ROWS) };
    await expect(drop(files)).rejects.toThrow('events for clip.mp4 could be left.npy, right.npy');
  });
});

test('what is not used is named', async () => {
  const { recording, notes, leftOut } = await drop({
    ...moving(['0.png', '1.png']),
    '0.txt': '0 0.5 0.5 0.1 0.2\n1 0.25 0.5 0.1 0.3\n',
    '0.NEF': 'II*\0',
    'boxes.csv': 't,x,y,w,h\n1000,5,6,7,8\n',
    'README.md': 'Hello',
  });
  expect([recording.frames.count, recording.events]).toEqual([2, undefined]);
  expect(leftOut).toBe('0.txt, 0.NEF, boxes.csv, README.md');
  expect(notes()).toMatch(/0\.txt.*labels.*0\.NEF.*camera raw.*boxes\.csv.*labels/s);
});

describe('events that two files hold count once', () => {
  test('in any two parts of a stream', async () => {
    const picture = frame();
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 20, max: 380 }), fc.nat(380), async (end, back) => {
        const files = {
          'a.png': picture,
          'a1.npy': npy(ROWS.slice(0, end)),
          'a2.npy': npy(ROWS.slice(Math.max(end - back, 0))),
        };
        const { rows, rowsOfFrame, recording } = await drop(files);
        expect([await rows(), await rowsOfFrame(0), recording.index.census.count]).toEqual([ROWS, ROWS, 400]);
      }),
      { numRuns: 20 },
    );
  });

  test("in frames' windows that overlap", async () => {
    const events = named(numbered('%.npy'), (i) => npy(between(TIMES[i - 1] ?? 0, TIMES[i + 1] ?? Infinity)));
    const { notes } = await expectTimed({ ...moving(numbered('%.png')), 'times.txt': LIST, ...events });
    expect(notes()).toContain('count once');
  });

  test('but not where files on their own clocks agree by chance', async () => {
    const [first, second] = [1, 2].map((seed) => randomRows(300, { seed }));
    const files = {
      'a.png': frame(),
      'a1.npy': npy(first),
      'a2.npy': npy([...second, first[100]].sort((a, b) => a[0] - b[0])),
    };
    expect(await (await drop(files)).rows()).toHaveLength(601);
  });
});

test('a damaged frame that is compared with its neighbours costs only itself', async () => {
  const files = moving(numbered('%.png'));
  const { recording } = await drop({ ...files, '002.png': files['002.png'].subarray(0, 200) });
  expect([recording.isSequence, recording.frames.count]).toEqual([true, 4]);
  await expect(recording.frames.read(2)).rejects.toThrow('002.png could not be read');
});

test('a damaged still does not make a sequence of the others', async () => {
  const files = unrelated(numbered('%.png'));
  const { recording } = await drop({ ...files, '002.png': files['002.png'].subarray(0, 200) });
  expect(recording.isSequence).toBe(false);
});

test('a correction to one of several stills stays with it', async () => {
  const rows = [0, 1, 2].map((seed) => randomRows(100, { seed, start: EPOCH_US }));
  const files = {
    ...unrelated(['a.png', 'b.png', 'c.png']),
    ...named(['a.npy', 'b.npy', 'c.npy'], (i) => npy(rows[i])),
  };
  const { rowsOfFrame, decision, exposures } = await drop(files, { 'flip@0': 'x', 'exposure@2': 'none' });
  expect(await rowsOfFrame(0)).toEqual(rows[0].map(([t, x, y, p]) => [t, 63 - x, y, p]));
  expect([await rowsOfFrame(1), await rowsOfFrame(2)]).toEqual(rows.slice(1));
  expect((await exposures()).map(({ from, to }) => to > from)).toEqual([true, true, false]);
  expect(decision('flip')).toMatchObject({ value: 'none', ofStills: { 0: 'x' } });
  expect(decision('kind').ofStills).toBeUndefined();
});

describe('a drop on what is open', () => {
  const frames = { ...moving(numbered('r/images/%.png')), 'r/timestamps.txt': LIST };
  const events = { 'take.npy': npy(ROWS) };

  test.each([
    ['events join frames', frames, events],
    ['frames join events', events, frames],
  ])('%s', async (_, earlier, files) => {
    expect(await (await drop(files, {}, earlier)).rowsOfFrame(1)).toEqual(between(10_000, 50_000));
    const { recording } = await drop(files, { joined: 'no' }, earlier);
    expect([recording.frames.count > 0, !recording.events]).toEqual([files === frames, files === frames]);
  });

  test('frames replace frames, and events events', async () => {
    expect((await drop({ 'a.png': frame() }, {}, frames)).recording.frames.count).toBe(1);
    expect(await (await drop({ 'a.npy': npy(eventsOf(0)) }, {}, events)).rows()).toEqual(eventsOf(0));
  });

  test('asks where nothing shows that they belong together', async () => {
    await expect(drop(events, {}, moving(numbered('%.png')))).rejects.toMatchObject({
      question: { id: 'joined' },
    });
  });
});
