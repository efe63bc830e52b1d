import { describe, expect, test } from 'vitest';
import { aedat4 } from '../../testing/aedat-files';
import { npy, text, zip } from '../../testing/array-files';
import { drop } from '../../testing/drops';
import { eventsOf, frame, moving, named, unrelated } from '../../testing/folder-files';
import { randomRows } from '../../testing/synthetic';

describe('which events go with which frames', () => {
  const eventFiles = (names, first = 0) => named(names, (index) => npy(eventsOf(first + index)));
  const second = async (files, choices) => (await drop(files, choices)).rowsOfFrame(1);

  test('a folder named after the frames, and never one named after others', async () => {
    const files = {
      ...moving(['low/0.png', 'low/1.png']),
      ...moving(['high/0.png', 'high/1.png']),
      ...eventFiles(['high_events/0.npy', 'high_events/1.npy'], 5),
    };
    expect((await drop(files)).recording.events).toBeUndefined();
    expect(await second({ ...files, ...eventFiles(['low_events/0.npy', 'low_events/1.npy']) })).toEqual(
      eventsOf(1),
    );
  });

  test('a parallel tree', async () => {
    const events = eventFiles(['events/a/0.npy', 'events/a/1.npy', 'events/b/0.npy', 'events/b/1.npy']);
    expect(await second({ ...moving(['images/b/0.png', 'images/b/1.png']), ...events })).toEqual(eventsOf(3));
  });

  test('the number that varies', async () => {
    expect(
      await second({
        ...moving(['f_1_cam0.png', 'f_2_cam0.png', 'f_3_cam0.png']),
        ...eventFiles(['e_02_dvs3.npy', 'e_03_dvs3.npy']),
      }),
    ).toEqual(eventsOf(0));
  });

  test('one of two copies', async () => {
    const copies = named(['0.txt', '1.txt'], (index) => text(eventsOf(index)));
    expect(
      await second({ ...moving(['0.png', '1.png']), ...eventFiles(['0.npy', '1.npy']), ...copies }),
    ).toEqual(eventsOf(1));
  });

  test('one of two streams, after a question', async () => {
    const files = {
      ...moving(['0.png', '1.png']),
      'timestamps.txt': '0 0.0\n1 0.04\n',
      ...eventFiles(['left.npy', 'right.npy']),
    };
    await expect(drop(files)).rejects.toThrow('several event streams');
    expect(await second(files, { stream: 'right.npy' })).toEqual(eventsOf(1));
  });

  test("timed frames get the model's window, unless their files have clocks of their own", async () => {
    const frames = { ...moving(['0.png', '1.png', '2.png']), 'timestamps.txt': '0\n40000000\n80000000\n' };
    const names = ['0.npy', '1.npy', '2.npy'];
    expect(await second({ ...frames, ...eventFiles(names) })).toEqual([0, 1].flatMap(eventsOf));
    expect(await second({ ...frames, ...named(names, () => npy(eventsOf(0))) })).toEqual(eventsOf(0));
  });

  test('what the first file settles holds for those too small to tell', async () => {
    const coded = (rows) => npy(rows.map(([t, x, y, p]) => [x, y, t, p + 1]));
    const few = [
      [5, 6, 7, 0],
      [6, 9, 8, 0],
    ];
    expect(
      await second({ ...moving(['0.png', '1.png']), '0.npy': coded(randomRows(500)), '1.npy': coded(few) }),
    ).toEqual(few);
  });
});

describe('what else lies in a drop', () => {
  const labels = ({ decision }) => decision('scene').options.map(({ label }) => label);

  test('a stray picture does not swallow the recordings beside it', async () => {
    const recordings = named(['a.aedat4', 'b.aedat4'], (index) => aedat4(eventsOf(index)));
    expect(labels(await drop({ ...recordings, 'setup.png': frame() }))).toEqual([
      'a.aedat4',
      'b.aedat4',
      'Loose frames',
    ]);
    const withPreview = await drop({
      ...moving(['images/0.0000.png', 'images/0.0400.png']),
      'events.npy': npy(eventsOf(0)),
      'preview.png': frame(),
    });
    expect([withPreview.recording.times, await withPreview.rowsOfFrame(0)]).toEqual([
      [0, 40_000],
      eventsOf(0),
    ]);
  });

  test('a calibration or a preview video does not block the frames', async () => {
    const opened = await drop({
      ...moving(['0.png', '1.png']),
      'K.npy': npy([[1, 0, 0]]),
      'preview.avi': 'RIFF....AVI LIST',
    });
    expect([opened.recording.frames.count, opened.notes()]).toEqual([
      2,
      expect.stringContaining('preview.avi'),
    ]);
  });

  test('frames named like calibration files are frames all the same', async () => {
    const opened = await drop({
      ...unrelated(['calib_1.png', 'd.png', 'time.png']),
      'd.npy': npy(eventsOf(0)),
    });
    expect([opened.names(), await opened.rowsOfFrame(1)]).toEqual([
      ['calib_1.png', 'd.png', 'time.png'],
      eventsOf(0),
    ]);
  });

  test('an array called events goes before a longer one', async () => {
    const few = eventsOf(0).slice(0, 3);
    expect(
      await (await drop({ 'a.npz': zip({ 'pose.npy': npy(eventsOf(1)), 'events.npy': npy(few) }) })).rows(),
    ).toEqual(few);
  });

  test('a zip of numbered npy files is a folder, not one npz', async () => {
    const files = named(['events_0.npy', 'events_1.npy'], (index) => npy(eventsOf(index)));
    expect(labels(await drop({ 'a.zip': zip(files) }))).toEqual(Object.keys(files));
  });

  test('a damaged scene is named, and the others are offered', async () => {
    const files = { ...moving(['a/0.png', 'b/0.png']), 'a/1.png': '' };
    await expect(drop(files)).rejects.toMatchObject({
      question: { text: expect.stringContaining('a/1.png could not be read'), options: [{ label: 'b' }] },
    });
  });
});
