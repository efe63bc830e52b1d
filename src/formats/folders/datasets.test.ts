import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rgbOf } from '../../imaging/frame';
import { aedat4 } from '../../testing/aedat-files';
import { column, npy, npyFile, text, zip } from '../../testing/array-files';
import { pack } from '../../testing/bytes';
import { drop } from '../../testing/drops';
import { eventsOf, moving, named, unrelated } from '../../testing/folder-files';
import { png } from '../../testing/image-files';
import { seeGroup } from '../../testing/see-files';
import { randomRows, scene } from '../../testing/synthetic';
import { between, expectTimed, LIST, numbered, ROWS, TIMES } from '../../testing/timed-frames';

const vector = (code, values) => npyFile(`'<${code}'`, [values.length], pack(code, values));
const fields = (rows, names = ['t', 'x', 'y', 'p']) =>
  zip(
    named(
      names.map((name) => `${name}.npy`),
      (index) => vector('i8', column(rows, index)),
    ),
  );
const perGap = (pattern, write = fields) =>
  named(numbered(pattern, 3), (i) => write(between(TIMES[i], TIMES[i + 1])));

describe('data sets as their makers ship them', () => {
  const other = npy(eventsOf(0));
  const pixels = [0, 1, 2, 3].flatMap((shift) => [...rgbOf(scene(64, 48, { shift }))]);
  const columns = (prefix, time) => ({
    [`${prefix}${time}.npy`]: vector(
      'f8',
      ROWS.map(([t]) => t / 1e6),
    ),
    [`${prefix}xy.npy`]: npy(
      ROWS.map(([, x, y]) => [x, y]),
      { code: 'u2' },
    ),
    [`${prefix}p.npy`]: vector('u1', column(ROWS, 3)),
  });

  test.each(
    Object.entries({
      'DSEC, one sequence': {
        ...moving(numbered('s/images/left/rectified/%.png')),
        ...unrelated(numbered('s/disparity/event/%.png', 2)),
        's/images/timestamps.txt': LIST,
        's/events/left/events.npy': npy(ROWS),
        's/events/left/rectify_map.h5': 'a map',
        's/events/right/events.npy': other,
      },
      'DSEC, a tree each': {
        ...moving(numbered('train_images/city_00_a/images/left/rectified/%.png')),
        'train_images/city_00_a/images/timestamps.txt': LIST,
        'train_events/city_00_a/events/left/events.npy': npy(ROWS),
        'train_events/city_00_b/events/left/events.npy': other,
      },
      'DSEC, as downloaded': {
        'city_00_a_images_rectified_left.zip': zip(moving(numbered('%.png'))),
        'city_00_a_events_left.zip': zip({ 'events.txt': text(ROWS) }),
        'city_00_a_image_timestamps.txt': LIST,
      },
      'Time Lens': {
        ...moving(numbered('images/%.png')),
        'images/timestamp.txt': LIST,
        ...perGap('events/%.npz'),
      },
      'HS-ERGB': {
        ...moving(numbered('images_corrected/%.png', 6)),
        'images_corrected/timestamp.txt': LIST,
        ...perGap('events_aligned/%.npz'),
      },
      vid2e: {
        ...moving(numbered('imgs/%.png')),
        'timestamps.txt': TIMES.map((time) => time / 1e6).join('\n'),
        ...perGap('events/%.npz', (rows) => fields(rows.map(([t, ...rest]) => [1000 * t, ...rest]))),
      },
      EVREAL: {
        ...columns('events_', 'ts'),
        'images.npy': npyFile("'|u1'", [4, 48, 64, 3], Buffer.from(pixels)),
        'images_ts.npy': npy(
          TIMES.map((time) => [time / 1e6]),
          { code: 'f8' },
        ),
      },
      'frames in a folder of any name': {
        ...moving(numbered('take/%.png')),
        'times.txt': LIST,
        'events.txt': text(ROWS),
      },
      'events in milliseconds': {
        ...moving(numbered('%.png')),
        'times.txt': LIST,
        'events.txt': text(ROWS.map(([t, ...rest]) => [t / 1000, ...rest])),
      },
    }),
  )('%s', async (_, files) => {
    expect((await expectTimed(files)).recording.events.origin).toBe('recorded');
  });

  test('EVIMO2', async () => {
    const opened = await drop({
      ...columns('dataset_events_', 't'),
      'dataset_depth.npz': zip({ 'depth_0.npy': npy([[1]]) }),
      'dataset_classical.npz': zip({ 'empty.npy': npyFile("'|O'", [1], '') }),
    });
    expect([await opened.rows(), opened.leftOut]).toEqual([ROWS, 'dataset_depth.npz, dataset_classical.npz']);
  });

  test("BS-ERGB's coordinates are in 32nds of a pixel, with or without its frames", async () => {
    const rows = randomRows(200, { width: 970, height: 625 });
    const events = fields(
      rows.map(([t, x, y, p]) => [t, 32 * x, 32 * y, p]),
      ['timestamp', 'x', 'y', 'polarity'],
    );
    expect(await (await drop({ '0.npz': events })).rows()).toEqual(rows);
    expect(await (await drop({ '0.npz': events, '0.png': png(scene(970, 625)) })).rows()).toEqual(rows);
  });

  test("SDSD's arrays are frames and references, blue first", async () => {
    const picture = () => npyFile("'|u1'", [12, 16, 3], Buffer.from(Array(192).fill([1, 2, 3]).flat()));
    const files = named([...numbered('input/pair1/%.npy', 2), ...numbered('GT/pair1/%.npy', 2)], picture);
    const first = async (track) => [...(await track.read(1)).rgba.subarray(0, 3)];
    const { frames, reference } = (await drop(files)).recording;
    expect([await first(frames), await first(reference)]).toEqual([
      [3, 2, 1],
      [3, 2, 1],
    ]);
    expect(await first((await drop(files, { colourOrder: 'rgb' })).recording.frames)).toEqual([1, 2, 3]);
  });

  test("SEE's stand-in pictures are no references", async () => {
    const files = seeGroup('g');
    const records = Object.keys(files)
      .filter((path) => /clean.*\d\.png$/.test(path))
      .map((path) => ({ path, original_mean_0_1: 0.4 }));
    const { recording } = await drop({ ...files, 'mean_prompt_manifest.json': JSON.stringify({ records }) });
    expect([recording.prompts, recording.reference]).toEqual([[0.4, 0.4, 0.4], undefined]);
  });
});

describe('lists of frame times', () => {
  const lines = (write) => TIMES.map(write).join('\n');
  const withList = (name, list) => ({
    ...moving(numbered('frames/f%.png')),
    'events.npy': npy(ROWS),
    [name]: list,
  });

  test.each([
    ['frames.csv', `frame_id,timestamp\n${lines((time, i) => `${i},${time}`)}`],
    ['frames.csv', lines((time, i) => `${i},${time}`)],
    [
      'Frame_Times.CSV',
      `\ufeffTake 3\r\n\r\nFile;Time (ms)\r\n${lines((time, i) => `f00${i}.png;${time / 1000},0\r`)}`,
    ],
    ['image_list.txt', lines((time, i) => `frames/f00${i}.png ${time / 1e6}`)],
    ['frames/ts.tsv', `id\ttime_us\texposure_us\tgain\n${lines((time, i) => `${i}\t${time}\t500\t1`)}`],
    ['data.csv', `#timestamp [ns],filename\n${lines((time, i) => `${time}000,f00${i}.png`)}`],
    ['frames.csv', `,timestamp\n${lines((time, i) => `${i},${time}`)}\n,\n`],
    ['timestamps.txt', `${LIST}\n110000\n130000`],
    ['times.txt', lines((time, i) => `0000${i} ${time / 1e6} ${8.1 + i / 4}`)],
    ['times.txt', lines((time, i) => `${i} ${time} 5000`)],
    ['times.csv', lines((time, i) => `${i},${time},5000`)],
    ['times.txt', lines((time, i) => `${time} ${i}`)],
    ['times.csv', lines((time, i) => `${time},${i}`)],
    ['times.txt', lines((time, i) => `${time} ${5000 + i * 7}`)],
    ['times.txt', lines((time, i) => `${i * 10} ${time / 1e6}`)],
    ['times.txt', lines((time, i) => `${i} ${time - 500} ${time + 500} 1.5`)],
    ['times.csv', `0\n${LIST}`],
    ['times.csv', `0,1\r\n${lines((time, i) => `${i},${time}\r`)}`],
    ['times.csv', `0,1\n${lines((time) => `${time - 500},${time + 500}`)}`],
    ['times.csv', `0,1\n${lines((time, i) => `f00${i}.png,${time}`)}`],
    ['times.tsv', `\t0\n${lines((time, i) => `${i}\t${time}`)}`],
    ['timestamps.npy', npy(TIMES.map((time, i) => [time, i]))],
    ['timestamps.npy', vector('i8', TIMES)],
  ])('%s, case %#', async (name, list) => {
    expect((await expectTimed(withList(name, list))).leftOut).toBeUndefined();
  });

  const timesOf = async (list, choices) =>
    (await drop({ ...moving(numbered('%.png', 3)), 'times.txt': list }, choices)).recording.times;

  test.each([
    ['0\n40000\n80000\n120000', [0, 40_000, 80_000]],
    ['0\n0\n40000\n80000', [0, 40_000, 80_000]],
    ['0\n900000\n940000', [0, 900_000, 940_000]],
    ['-0.05\n0.0\n0.05', [-50_000, 0, 50_000]],
    ['0 7\n1 8\n2 9', [7e6, 8e6, 9e6]],
  ])('%j', async (list, times) => expect(await timesOf(list)).toEqual(times));

  test('of two rising columns, the other can be chosen', async () => {
    const list = '0 0.1 10\n1 0.2 30\n2 0.3 50';
    expect(await timesOf(list, { frameTimeColumn: '2' })).toEqual([10_000, 30_000, 50_000]);
  });

  test('one without a rising column is refused', async () => {
    await expect(timesOf('0 8.1\n1 7.5\n2 8.3')).rejects.toThrow(/times\.txt.*none of its columns rises/);
  });

  test('one whose unit the events contradict gets a note', async () => {
    const files = {
      ...moving(numbered('%.png')),
      'times.txt': '10\n11.5\n13\n14.5\n',
      'a.aedat4': aedat4(randomRows(200, { start: 1e7 })),
    };
    expect((await drop(files)).notes()).toContain('Check both units of time');
  });

  test('any text gives frames or a refusal, and no accident', async () => {
    const cell = fc.oneof(
      fc.nat(99_999),
      fc.constantFrom('', 'time', 'start', 'end', 'id', 'f001.png', '0,5', '#'),
    );
    const lists = fc.tuple(
      fc.array(fc.array(cell, { maxLength: 3 }), { maxLength: 6 }),
      fc.constantFrom(',', ';', ' '),
    );
    const frames = moving(numbered('f%.png'));
    await fc.assert(
      fc.asyncProperty(lists, async ([rows, separator]) => {
        const opened = await drop({ ...frames, 'frames.csv': text(rows, separator) }).catch(({ message }) =>
          expect(message).toContain('none of its columns rises'),
        );
        const times = opened?.recording?.times ?? [];
        expect(times.filter(Number.isFinite)).toEqual(times.toSorted((a, b) => a - b));
      }),
    );
  });
});
