import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import h5wasm from 'h5wasm/node';
import { aedat4 } from '../../src/testing/aedat-files';
import { zip } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { seeRecording } from '../../src/testing/see-files';
import { paint, randomRows, scene } from '../../src/testing/synthetic';
import { App, dataPath, expect, meanOf, serveStatically, test, writeFiles } from '../support/app';

const flat = (level) => png(paint(32, 24, () => [level, level, level]));

test('a banner goes when it is no longer true, the readout follows the wipe, and a cited page is a link', async ({
  page,
}) => {
  const app = new App(page);
  await page.goto('./#sample=none&model=gain&frame=3&B=0.4&degrade=stops:-2&v=1');
  await expect(page.getByRole('status')).toContainText('Drop them here');
  await app.open({ 'low/a.png': flat(20), 'high/a.png': flat(200) });
  await app.call('degrade', {});
  await expect(page.getByRole('status')).toHaveText('The link’s view is of frame 3, with Degrade on.');
  await app.call('set', { frame: 3 });
  await expect(page.getByRole('status')).toBeHidden();
  await app.call('degrade', null);

  await page.keyboard.press('w');
  const { x, y, width, height } = await app.pane('Input').locator('canvas').first().boundingBox();
  for (const [share, level] of [
    [0.25, 200],
    [0.75, 102],
  ]) {
    await expect(async () => {
      await page.mouse.move(x + share * width, y + height / 2, { steps: 2 });
      await expect(app.pane('Output').locator('[data-cursor-readout]')).toContainText(
        `${level} ${level} ${level}`,
        { timeout: 1000 },
      );
    }).toPass();
  }

  await app.openLab('Score');
  await app.button('Start scoring').click();
  await expect(page.getByRole('heading', { name: '1 frame of 1 scene' })).toBeVisible();

  await app.call('set', { model: 'evlux' });
  await page.keyboard.press('a');
  await expect(app.alert).toContainText('no events, so there is nothing to ablate');
  await expect(app.pane('Event ablation')).toBeHidden();

  await expect(app.open({ '<b>.aedat4': 'Nothing of the kind, at some length.' })).rejects.toThrow(
    'docs/formats.md',
  );
  await expect(app.alert).toContainText('<b>.aedat4');
  const opened = page.context().waitForEvent('page');
  await app.alert.getByRole('link', { name: 'docs/formats.md' }).click();
  await expect((await opened).getByRole('table').first()).toContainText('AEDAT');
});

test('a file that is changed or deleted while it is open is called that', async ({ baseline: app }) => {
  const frames = Array.from({ length: 40 }, (_, index) => ({
    time: 2000 + 2000 * index,
    type: 0,
    pixels: Buffer.alloc(64 * 48, 20),
  }));
  const { files } = seeRecording('frame_event', { frames: 14, size: { width: 16, height: 16 } });
  await h5wasm.ready;
  const h5 = new h5wasm.File(join(writeFiles('made', { 'a.h5': '' }), 'a.h5'), 'w');
  for (const [name, data, shape] of [
    ['events', Uint32Array.from(randomRows(500).flat()), [500, 4]],
    ['frame', new Uint8Array(40 * 48 * 64), [40, 48, 64]],
    ['frame_ts', Uint32Array.from(frames, ({ time }) => time), [40]],
  ])
    h5.create_dataset({ name, data, shape, chunks: shape.with(0, 1) });
  h5.close();
  const touch = (path) => utimesSync(path, 1e9, 1e9);
  for (const { drop, spoil, kind } of [
    { drop: files, spoil: rmSync, kind: '.png' },
    { drop: files, spoil: touch, kind: '.png' },
    { drop: { 'a.aedat4': aedat4(randomRows(4000), { frames }) }, spoil: touch, kind: '.aedat4' },
    { drop: { 'a.h5': readFileSync(h5.filename) }, spoil: rmSync, kind: '.h5' },
    { drop: { 'a.zip': zip(files) }, spoil: touch, kind: '.zip' },
  ]) {
    const folder = writeFiles(`${spoil.name}-${kind.slice(1)}`, drop);
    await app.pick(folder);
    const { frames: count } = await app.call('info');
    for (const path of Object.keys(drop)) if (path.endsWith(kind)) spoil(join(folder, path));
    await expect(app.call('set', { frame: count - 1 })).rejects.toThrow(
      `${kind === '.zip' ? '.png' : kind} could not be read: it was changed, moved or deleted`,
    );
  }
});

test('an HDF5 plugin that does not download is no fault of the file', async ({ baseline: app, page }) => {
  const file = { 'a.h5': readFileSync(dataPath('events/derived/lab_dsec_blosc.h5')) };
  await page.context().route('**/libH5Z*', (route) => route.fulfill({ status: 503 }), { times: 1 });
  await expect(app.open(file)).rejects.toThrow('a part of Evlux did not load');
  await app.open(file);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('"Ready offline" waits for all of a linked model, and a bad download is not kept', async ({
    page,
  }) => {
    const listed = JSON.parse(readFileSync('dist/model-files.json', 'utf8'));
    let isBad = false;
    const site = await serveStatically((url, response) => {
      if (!isBad || !listed.some((file) => url.endsWith(file.url))) return false;
      return response.writeHead(200, { 'Content-Type': 'text/html' }).end('Sign in to this network.');
    });
    const app = new App(page);
    const status = page.getByRole('contentinfo');
    const photo = { 'a.png': png(scene(16, 16, { gain: 0.7 })) };
    try {
      await page.goto(`${site.url}#sample=dark&model=see-splitnet&B=0.4&recipe=views:1&v=1`);
      await expect(status).toContainText('Ready offline');
      await app.open(photo);

      isBad = true;
      await expect(app.call('set', { model: 'see-net' })).rejects.toThrow('damaged');
      await expect(status).not.toContainText('Ready offline');
      isBad = false;
      await app.button('Try again').click();
      await expect(app.pane('Output')).toContainText(/SEE-Net.*our compact version/);
      await expect(app.alert).toBeHidden();
      await expect(status).toContainText('Ready offline');
      await app.call('set', { model: 'gain' });
      await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
    } finally {
      site.stop();
    }
    await page.reload();
    await app.open(photo);
    for (const [brightness, network] of [
      [0.05, 'high model'],
      [0.8, 'low model'],
    ]) {
      await app.call('set', { model: 'see-splitnet', brightness });
      await expect(app.pane('Output')).toContainText(network);
    }
  });
});

test('a link to the box clip, which is in no list, opens it', async ({ page }) => {
  const app = new App(page);
  await page.goto('./#sample=motion&model=gain&frame=2&B=0.3&v=1');
  expect(meanOf((await app.call('output')).rgb)).toBeCloseTo(0.3, 2);
  expect((await app.call('recording')).name).toBe('box.webm');
});
