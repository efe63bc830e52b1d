import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../contract/task';
import { openExcerpt } from '../../formats/excerpt/reader';
import { writeExcerpt } from '../../formats/excerpt/writer';
import { eventsNpy, npyBlob } from '../../formats/npy/writer';
import { safeName } from '../../formats/paths';
import { drop } from '../../testing/drops';
import { seeGroup } from '../../testing/see-files';
import { eventsOf, rowsOf } from '../../testing/synthetic';
import { parseFrameList } from '../jobs/frame-list';
import { readCaseFile, writeCaseFile } from './case-file';

const bytesOf = async (blob) => Buffer.from(await blob.arrayBuffer());
const fixture = (name) => readFileSync(`e2e/fixtures/${name}`);

test('npy files are, byte for byte, what NumPy writes', async () => {
  const grid = Float32Array.from({ length: 24 }, (_, i) => i / 4);
  expect(await bytesOf(npyBlob(grid, [2, 3, 4]))).toEqual(fixture('numpy-grid.npy'));
  const events = eventsOf([
    [1721524695620007, 345, 259, 1],
    [1721524695620009, 0, 7, 0],
  ]);
  expect(await bytesOf(eventsNpy(events))).toEqual(fixture('numpy-events.npy'));
});

test.each([
  ['../../<b>=1:?.png', 'b_1_.png'],
  ['夜の街 2', '夜の街_2'],
  ['///', 'unnamed'],
])('%s is safe in a file name as %s', (text, name) => expect(safeName(text)).toBe(name));

test('an excerpt gives its frames, references and every kind of window unchanged', async () => {
  const { recording } = await drop(seeGroup('g'));
  const excerpt = await openExcerpt(await writeExcerpt(recording, { first: 1, last: 2 }, UNWATCHED));
  for (const frame of [0, 1]) {
    for (const track of ['frames', 'reference'])
      expect(await excerpt[track].read(frame)).toEqual(await recording[track].read(frame + 1));
    for (const kind of ['around', 'before', 'after']) {
      const [kept, whole] = [
        await excerpt.events.ofFrame(frame, kind),
        await recording.events.ofFrame(frame + 1, kind, UNWATCHED),
      ];
      expect(rowsOf(kept)).toEqual(rowsOf(whole));
    }
  }
});

describe('case files', () => {
  // As users hold it. Never remake it: add a version and a migration instead.
  const open = () => readCaseFile({ path: 'a.evlux', blob: new Blob([fixture('format-1.evlux')]) });

  test('one of format 1 opens whole', async () => {
    const { pin, model } = await open();
    expect(pin.case).toMatchObject({
      note: 'Halo',
      settings: { model: 'mine', frame: 1, brightness: 0.3 },
      look: { zoom: 1.5 },
    });
    expect(model).toMatchObject({ kind: 'graphs', id: 'mine' });
    const { frames, events } = await openExcerpt(pin.excerpt);
    expect((await frames.read(pin.case.excerptFrame)).width).toBe(16);
    expect((await events.ofFrame(pin.case.excerptFrame, 'around')).t.length).toBe(40);
  });

  test('one from a later version, or a damaged one, says so', async () => {
    const { pin } = await open();
    const reread = async (changes) =>
      readCaseFile({
        path: 'a.evlux',
        blob: await writeCaseFile({ ...pin, case: { ...pin.case, ...changes } }),
      });
    await expect(reread({ formatVersion: 2 })).rejects.toThrow(/a\.evlux.*later version/);
    await expect(reread({ settings: {} })).rejects.toThrow(/case\.json is damaged/);
    await expect(readCaseFile({ path: 'a.evlux', blob: new Blob(['no']) })).rejects.toThrow(
      /damaged or missing/,
    );
  });
});

describe("the challenge's frame list", () => {
  const expected = new Map([
    ['g-low-normal-a-b', new Set(['17_0_0_17_22', '57_0_0_57_62'])],
    ['g-high-normal-c-b', new Set(['90'])],
  ]);

  test.each([
    'gt\n├── g-low-normal-a-b\n│\u00a0\u00a0 ├── 17_0_0_17_22_n0_x.png\n│\u00a0\u00a0 └── 57_0_0_57_62_n0_x.png\n└── g-high-normal-c-b\n    └── 90_n0_.png\n\n2 directories, 3 files\n',
    '\uFEFF.\r\n|-- g-low-normal-a-b/\r\n|   |-- 17_0_0_17_22_p0_t.PNG\r\n|   `-- 57_0_0_57_62.png\r\n`-- g-high-normal-c-b\r\n    `-- 90.png',
    'gt/g-low-normal-a-b/17_0_0_17_22_n0_x.png\ngt\\g-low-normal-a-b\\57_0_0_57_62_n0_x.png\n\ng-high-normal-c-b/90_n0_x.png',
  ])('is read in form %#', (text) => expect(parseFrameList(text)).toEqual(expected));

  test('one without folders or images is refused', () => {
    expect(() => parseFrameList('1.png')).toThrow('before any folder');
    expect(() => parseFrameList('hello')).toThrow('names no images');
  });
});
