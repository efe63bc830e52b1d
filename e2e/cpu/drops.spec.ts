import { readFileSync } from 'node:fs';
import { rgbOf } from '../../src/imaging/frame';
import { npy } from '../../src/testing/array-files';
import { moving, unrelated } from '../../src/testing/folder-files';
import {
  colourPicture,
  greyPicture,
  MAKERS_ROWS,
  makersFile,
  makersFiles,
} from '../../src/testing/makers-files';
import { largestDifference, randomRows, rowsOf, seededRandom } from '../../src/testing/synthetic';
import { engineWorker, expect, test } from '../support/app';
import { dropPaths } from '../support/dropping';
import { writeSeeRoot } from '../support/see-root';

const fixture = (name) => readFileSync(`e2e/fixtures/${name}`);

async function expectPicture(app, path, expected) {
  await app.open({ [path]: makersFile(path) });
  expect(largestDifference(await app.pixels('Input'), rgbOf(expected)), path).toBe(0);
}

test('BMP, WebP and the decoders that load on demand keep the stored values', async ({ baseline: app }) => {
  const colour = makersFiles('browser/colour').map(([path]) => path);
  for (const path of [...colour, 'colour/8.png', 'colour/16-alpha-interlaced.png', 'colour/zstd.tif'])
    await expectPicture(app, path, colourPicture());
  await expectPicture(app, 'browser/grey-8.bmp', greyPicture());
  const cut = makersFile('browser/colour-24.bmp').subarray(0, 500);
  await expect(app.open({ 'cut.bmp': cut })).rejects.toThrow(/cut\.bmp.*damaged or cut short/);
});

test('PNG and WebP open in a browser without VideoFrame', async ({ baseline: app, page }) => {
  await engineWorker(page);
  for (const worker of page.workers().filter((each) => !each.url().includes('ort-wasm')))
    await worker.evaluate(() => delete self.VideoFrame);
  const decoders = [];
  page
    .context()
    .on('request', (request) =>
      decoders.push(...(/(png|webp)[^/]*\.wasm$/.exec(request.url())?.slice(1) ?? [])),
    );
  for (const path of ['colour/8.png', 'browser/colour-opaque.webp'])
    await expectPicture(app, path, colourPicture());
  expect(decoders).toEqual(['png', 'webp']);
});

test('MATLAB 7.3 and HDF5 columns give their events and frames, and name the rest', async ({
  baseline: app,
}) => {
  for (const [path, notes] of [
    ['browser/matlab-7.3.mat', []],
    ['browser/columns.h5', [expect.stringContaining('/depth')]],
  ]) {
    await expectPicture(app, path, colourPicture(64, 48));
    expect(rowsOf(await app.call('events'))).toEqual(MAKERS_ROWS);
    expect(await app.call('recording')).toMatchObject({ frames: 2, notes });
  }
});

test('BMP, WebP, MATLAB 7.3 and HDF5 columns, cut or corrupted, open or give a clear error', async ({
  baseline: app,
}) => {
  const random = seededRandom(7);
  for (const [path, whole] of makersFiles('browser/')) {
    const cut = whole.subarray(0, 30 + random(whole.length - 40));
    await expect(app.open({ [path]: cut })).rejects.toThrow(`${path} could not be read`);
    for (let trial = 0; trial < 3; trial++) {
      const bytes = Buffer.from(whole);
      for (let change = 0; change <= whole.length / 2000; change++) bytes[random(bytes.length)] = random(256);
      await app.open({ [path]: bytes }).catch(({ message }) => {
        expect(message).toContain(path);
        expect(message).not.toMatch(/undefined|Evlux itself/);
      });
    }
  }
  await expectPicture(app, 'browser/columns.h5', colourPicture(64, 48));
});

test('a video that is cut short keeps its whole frames, and says so', async ({ baseline: app }) => {
  for (const name of ['clip.webm', 'streamed.mp4']) {
    await app.open({ [name]: fixture(name).subarray(0, -120) });
    const { frames, notes } = await app.call('recording');
    expect(notes, name).toEqual([expect.stringContaining('cut short')]);
    expect(frames, name).toBeGreaterThan(4);
    expect(frames, name).toBeLessThan(12);
    for (let frame = 0; frame < frames; frame++) {
      await app.call('set', { frame });
      expect(
        Math.abs((await app.pixels('Input'))[1] - (20 + 16 * frame)),
        `${name} ${frame}`,
      ).toBeLessThanOrEqual(3);
    }
  }
});

test('events join open frames, a correction stays with its still, and an empty file changes nothing', async ({
  baseline: app,
  page,
}) => {
  const rows = [1, 2].map((seed) => randomRows(200, { seed, start: 1e5 * seed }));
  await app.open({ ...unrelated(['a.png', 'b.png']), 'notes.txt': 'Monday' });
  await app.open({ 'a.npy': npy(rows[0]), 'b.npy': npy(rows[1]) });
  await app.button('Recording').click();
  await expect(app.fact('Left out')).toHaveText('notes.txt');
  await page.getByLabel('Flip').selectOption('y');
  await expect(page.getByLabel('Flip')).toHaveValue('y');
  await app.call('set', { frame: 1 });
  await expect(page.getByLabel('Flip')).toHaveValue('none');
  const corrected = [...rows[0].map(([t, x, y, p]) => [t, x, 47 - y, p]), ...rows[1]];
  expect(rowsOf(await app.call('events'))).toEqual(corrected);

  await expect(app.open({ 'empty.csv': 't,x,y,p\n' })).rejects.toThrow('holds no events');
  expect(rowsOf(await app.call('events'))).toEqual(corrected);
  await app.call('correct', 'joined', 'no');
  await app.open(moving(['a.png', 'b.png']));
  expect(await app.call('recording')).toMatchObject({ frames: 2, eventOrigin: 'recorded' });
});

test('a large root is listed a group at a time', async ({ baseline: app, page }) => {
  await dropPaths(page, writeSeeRoot(test.info().outputPath('root'), { groups: 60, frames: 30 }));
  await app.button('Recording').click();
  await expect(app.fact('Name')).toHaveText('root/group-0/dark/frame_event');
  await page.getByLabel('Scene', { exact: true }).selectOption({ label: 'root/group-41/…' });
  await expect(app.fact('Name')).toHaveText('root/group-41/dark/frame_event');
  await expect(app.readout('PSNR')).toContainText('dB');
});

test('a slow listing shows progress and can be cancelled', async ({ baseline: app, page }) => {
  await page.evaluate(() => {
    const reader = {
      readEntries: (give) => setTimeout(() => give([{ name: 'deeper', isDirectory: true }]), 20),
    };
    const folder = { name: 'slow', isDirectory: true, createReader: () => reader };
    DataTransferItem.prototype.webkitGetAsEntry = () => folder;
  });
  await dropPaths(page, `${process.cwd()}/e2e/fixtures`);
  await expect(page.getByRole('progressbar', { name: 'Listing files' })).toBeVisible();
  await app.button('Cancel').click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(app.alert).toBeHidden();
  expect((await app.call('info')).frames).toBe(24);
});
