import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { drop, readRows } from '../testing/drops';
import { colourPicture, greyPicture, MAKERS_ROWS, makersFile, makersFiles } from '../testing/makers-files';

const openOne = (path, choices) => drop({ [path]: makersFile(path) }, choices);

async function pictureIn(path) {
  const { width, height, rgba } = await (await openOne(path)).recording.frames.read(0);
  return { width, height, rgba };
}

const pathsIn = (folder) => makersFiles(folder).map(([path]) => path);

describe('pictures keep their stored values', () => {
  test.each(pathsIn('colour/'))('%s', async (path) => expect(await pictureIn(path)).toEqual(colourPicture()));
  test.each(pathsIn('grey/'))('%s', async (path) => expect(await pictureIn(path)).toEqual(greyPicture()));
  test.each(pathsIn('levels/'))('%s', async (path) => {
    const levels = 2 ** Number(/\d/.exec(path)[0]);
    expect(await pictureIn(path)).toEqual(greyPicture((x) => ((x % levels) * 255) / (levels - 1)));
  });
});

test("a TIFF's pages are frames, and a scene of their own among other pictures", async () => {
  const pages = makersFile('other/pages.tif');
  const { recording, names } = await drop({ 'a.tif': pages });
  expect(names()).toEqual(['a_0000.tif', 'a_0001.tif', 'a_0002.tif']);
  expect(await recording.frames.read(2)).toEqual(greyPicture((x) => 12 * x + 2));
  const { decision } = await drop({ 'a.tif': pages, 'b.tif': pages });
  expect(decision('scene').options.map(({ label }) => label)).toEqual(['a.tif', 'b.tif']);
});

test('an animated PNG gives its still picture, and says so', async () => {
  expect(await pictureIn('other/animated.png')).toEqual(colourPicture());
  expect((await openOne('other/animated.png')).notes()).toContain('the animation in other/animated.png');
  expect((await openOne('colour/8.png')).notes()).toBe('');
});

test.each([
  ['other/raw.tif', /camera raw file.*Develop/],
  ['other/signed.tif', /signed.*Save it as PNG/],
  ['other/radiance.tif', /floating-point.*from 0 to 1/],
])('%s is refused for what it is', (path, message) => expect(pictureIn(path)).rejects.toThrow(message));

test.each(pathsIn('events/'))('%s gives its events', async (path) => {
  expect(await readRows(makersFile(path))).toEqual(MAKERS_ROWS);
});

test.each(pathsIn('recordings/'))('%s gives its events and frames', async (path) => {
  const { recording, rows, notes } = await openOne(path);
  expect([await rows(), recording.times, notes()]).toEqual([MAKERS_ROWS, [4000, 8000], '']);
  expect((await recording.frames.read(1)).rgba).toEqual(colourPicture(64, 48).rgba);
});

test("a MAT file's recordings are offered, and frames without times are named", async () => {
  const { rows, notes } = await openOne('other/struct-array.mat', { variable: 'trials(2)' });
  expect([await rows(), notes()]).toEqual([
    MAKERS_ROWS.slice(0, 100),
    expect.stringContaining('trials(1), trials(2)'),
  ]);
  expect((await openOne('other/untimed-frames.mat')).notes()).toContain('frames (48 × 64 × 3 × 2)');
});

test.each([
  'colour/tiled-lzw.tif',
  'colour/packbits.tif',
  'colour/16-alpha-interlaced.png',
  'other/pages.tif',
  'recordings/rosbags-png.bag',
  'recordings/scipy-cells.mat',
  'recordings/numpy.npz',
])('%s, cut or corrupted, gives whole frames or a clear error', async (path) => {
  const whole = makersFile(path);
  const place = fc.oneof(fc.nat(Math.min(whole.length - 1, 300)), fc.nat(whole.length - 1));
  const read = async (bytes) => {
    const { frames } = (await drop({ [path]: bytes })).recording;
    for (let index = 0; index < frames.count; index++) {
      const { width, height, rgba } = await frames.read(index);
      expect(rgba.length).toBe(4 * width * height);
    }
  };
  await fc.assert(
    fc.asyncProperty(place, fc.nat(255), fc.option(place, { freq: 2 }), async (at, value, cut) => {
      await read(whole.with(at, value).subarray(0, cut ?? undefined)).catch(({ message }) => {
        expect(message).toContain(path.replace(/\.\w+$/, ''));
        expect(message).not.toMatch(/undefined|Evlux itself/);
      });
    }),
  );
});
