import { describe, expect, test } from 'vitest';
import { aedat4 } from '../../testing/aedat-files';
import { npy, npzByField, structuredNpy, text, zip } from '../../testing/array-files';
import { drop } from '../../testing/drops';
import { eventsOf, frame, moving, named, unrelated } from '../../testing/folder-files';
import { seeGroup, seeRecording } from '../../testing/see-files';
import { EPOCH_US, randomRows, scene } from '../../testing/synthetic';

describe.each([
  ['a folder', (files) => files],
  ['a zip', (files) => ({ 'set.zip': zip(files) })],
  ['a stored zip', (files) => ({ 'set.zip': zip(files, 0) })],
])('as %s', (_, pack) => {
  test('frames sort naturally, pair with events of any format, and ignore litter', async () => {
    const opened = await drop(
      pack({
        ...moving(['s/1.png', 's/2.PNG', 's/10.png']),
        's/1.txt': text(eventsOf(0)),
        's/2.npz': npzByField(eventsOf(1)),
        's/10.aedat4': aedat4(eventsOf(2)),
        '__MACOSX/s/._1.png': 'litter',
        's/.DS_Store': 'litter',
        's/Thumbs.db': 'litter',
        's/notes.txt': 'Taken on Monday',
      }),
    );
    expect(opened.names()).toEqual(['1.png', '2.PNG', '10.png']);
    for (const index of [0, 1, 2]) expect(await opened.rowsOfFrame(index)).toEqual(eventsOf(index));
    expect(await opened.rows()).toEqual([0, 1, 2].flatMap(eventsOf));
    expect(opened.notes()).toBe('');
  });

  test('a SEE-600K root lists its recordings and pairs them within their registered spans', async () => {
    const files = pack({ ...seeGroup('root/001'), ...seeGroup('root/002') });
    const { recording, decision, names } = await drop(files);
    expect(decision('scene').options.map(({ label }) => label)).toEqual([
      'root/001/dark (low-light)',
      'root/001/glare (high-light)',
      'root/002/dark (low-light)',
      'root/002/glare (high-light)',
      'root/001/clean (normal-light)',
      'root/002/clean (normal-light)',
    ]);
    expect(names().map((name) => Number(name.slice(0, 16)) - EPOCH_US)).toEqual([40_000, 80_000, 120_000]);
    expect((await recording.reference.read(0)).rgba).toEqual(scene(64, 48, { shift: 2 }).rgba);
    expect(recording.reference.count).toBe(3);
    const other = await drop(files, { scene: decision('scene').options[3].value });
    expect(other.recording.name).toBe('root/002/glare/frame_event');
  });

  test('SDE reads two files a frame, and leaves out the whole stream', async () => {
    const opened = await drop(
      pack({
        ...moving(['i_1/low/100.png', 'i_1/low/200.png', 'i_1/low/300.png'], 0.1),
        ...named(['i_1/low/100.npz', 'i_1/low/200.npz', 'i_1/low/300.npz'], (i) =>
          zip({ 'arr_0.npy': npy(eventsOf(i)) }),
        ),
        'i_1/low/lowlight_event.npz': zip({ 'arr_0.npy': structuredNpy([0, 1, 2].flatMap(eventsOf)) }),
        ...moving(['i_1/normal/910.png', 'i_1/normal/920.png', 'i_1/normal/930.png']),
      }),
    );
    expect(await opened.rows()).toHaveLength(300);
    expect(await opened.rowsOfFrame(1)).toEqual([0, 1].flatMap(eventsOf));
    expect(opened.recording.reference.name(1)).toBe('920.png');
    expect(opened.notes()).toContain('lowlight_event.npz belongs to no frame');
  });
});

describe('SEE-600K', () => {
  test('a frame takes the files before and after it, and a preview is no frame', async () => {
    const { files, rows } = seeRecording('frame_event', { frames: 4 });
    const opened = await drop(files);
    expect(opened.recording.frames.count).toBe(4);
    expect(await opened.rowsOfFrame(2)).toEqual([...rows[1], ...rows[2]]);
    expect(await opened.rowsOfFrame(0)).toEqual(rows[0]);
    expect(await opened.rowsOfFrame(3)).toEqual(rows[2]);
  });

  test('the final test set takes B from its manifest', async () => {
    const times = [0, 1, 2].map((index) => EPOCH_US + 40_000 * index);
    const span = { start_timestamp: times[0], end_timestamp: times[2] };
    const records = times.map((time, i) => ({
      path: `g/hidden/frame_event/${time}.png`,
      original_mean_0_1: 0.3 + i / 10,
    }));
    const { recording } = await drop({
      ...seeRecording('set/g/dark/frame_event', { frames: 3, hasShortNames: true }).files,
      'set/g/registrate_result.json': JSON.stringify({ dark: span, hidden: span }),
      'set/mean_prompt_manifest.json': JSON.stringify({ records }),
    });
    expect([recording.times, recording.prompts, recording.reference]).toEqual([
      times,
      [0.3, 0.4, 0.5],
      undefined,
    ]);
  });
});

describe('sequence or stills', () => {
  const names = ['1.png', '2.png', '3.png', '4.png'];
  test.each([
    ['moving frames', moving(names), true],
    ['dark moving frames', moving(names, 0.04), true],
    ['unrelated pictures', unrelated(names), false],
    ['dark unrelated pictures', unrelated(names, 0.04), false],
    ['one scene at several exposures', named(names, (index) => frame({ gain: 0.6 ** index })), false],
    ['alike pictures with unlike names', moving(['ours.png', 'theirs.png']), false],
  ])('%s', async (_, files, isSequence) => {
    expect((await drop(files)).recording.isSequence).toBe(isSequence);
  });

  test('the judgement can be corrected', async () => {
    expect((await drop(unrelated(names), { kind: 'sequence' })).recording.isSequence).toBe(true);
  });
});

test.each([
  ['low/%.png', 'high/%.png'],
  ['set/Input/a/%.png', 'set/GT/a/%.png'],
  ['Low/low%.png', 'Normal/normal%.png'],
])('%s takes its reference from %s', async (input, reference) => {
  const paths = (pattern, numbers) => numbers.map((number) => pattern.replace('%', number));
  const { recording } = await drop({
    ...unrelated(paths(input, [2, 10])),
    ...unrelated(paths(reference, [1, 2, 10])),
  });
  expect([0, 1].map((index) => recording.reference.name(index))).toEqual(
    paths(reference.split('/').at(-1), [2, 10]),
  );
});

test('a frame list keeps the frames that are present, at its times', async () => {
  const rows = randomRows(3000);
  const opened = await drop({
    ...moving(['r/images/f0.png', 'r/images/f1.png', 'r/images/f3.png']),
    'r/images.txt': '0.01 images/f0.png\n0.02 images/f1.png\n0.03 images/f2.png\n0.04 images/f3.png\n',
    'r/calib.txt': '1 2 3 4 5 6 7 8 9',
    'r/events.txt': text(rows),
  });
  expect(opened.recording.times).toEqual([10_000, 20_000, 40_000]);
  expect(await opened.rowsOfFrame(1)).toEqual(rows.filter(([t]) => t >= 10_000 && t < 40_000));
  expect(opened.notes()).toContain('missing');
});

test('a lone frame takes all the events dropped with it', async () => {
  const opened = await drop({ 'photo.png': frame(), 'a.npy': npy(eventsOf(0)), 'b.txt': text(eventsOf(1)) });
  expect(await opened.rowsOfFrame(0)).toEqual([0, 1].flatMap(eventsOf));
});

test('events in a folder beside the frames pair by number', async () => {
  const events = named(['c/mat/event07.npy', 'c/mat/event08.npy'], (index) => npy(eventsOf(index)));
  const opened = await drop({ ...moving(['c/images/0007.png', 'c/images/0008.png']), ...events });
  expect(await opened.rowsOfFrame(1)).toEqual(eventsOf(1));
});

test('untimed frames beside one stream raise a question', async () => {
  const files = { ...moving(['1.png', '2.png', '3.png']), 'stream.npy': npy(randomRows(900)) };
  await expect(drop(files)).rejects.toThrow('How do the events pair with them?');
  expect((await (await drop(files, { pairing: 'spread' })).rowsOfFrame(1)).length).toBeCloseTo(600, -2);
});

test('frames and events on different clocks raise a question', async () => {
  const files = {
    ...moving(['1.png', '2.png']),
    'timestamps.txt': '0.0\n0.001\n',
    'events.npy': npy(randomRows(90, { start: EPOCH_US })),
  };
  await expect(drop(files)).rejects.toThrow('share no time');
  expect((await (await drop(files, { clocks: 'together' })).rowsOfFrame(0)).length).toBeGreaterThan(0);
});

test.each([
  ['2.png', 'not a picture'],
  ['2.npy', npy(eventsOf(1)).subarray(0, 20)],
  ['2.txt', 'not events'],
])('a damaged %s refuses its folder by name', async (path, data) => {
  await expect(
    drop({ ...moving(['1.png', '2.png']), '1.npy': npy(eventsOf(0)), [path]: data }),
  ).rejects.toThrow(`${path} could not be read`);
});
