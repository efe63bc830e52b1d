import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import h5wasm from 'h5wasm/node';
import { aedat4 } from '../../src/testing/aedat-files';
import { column, npy, text, zip } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { seeGroup } from '../../src/testing/see-files';
import { largestDifference, randomRows, rowsOf, scene, seededRandom } from '../../src/testing/synthetic';
import { expect, test, writeFiles } from '../support/app';

test('a dropped SEE-600K group lists its scenes, and pairs their references', async ({
  baseline: app,
  page,
}) => {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [writeFiles('group', seeGroup('001'))], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver'])
    await devtools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await expect(page.getByText('Drop to open')).toBeVisible();
  await devtools.send('Input.dispatchDragEvent', { type: 'drop', x: 300, y: 300, data });

  await app.button('Recording').click();
  await expect(app.fact('Format')).toHaveText('SEE-600K');
  await expect(app.fact('Frames')).toHaveText('3');
  await page.getByLabel('Scene', { exact: true }).selectOption({ label: 'group/001/glare (high-light)' });
  await expect(app.fact('Name')).toContainText('glare');
  await expect(app.readout('PSNR')).toContainText('dB');
  await page.getByRole('combobox', { name: 'Reference' }).selectOption('');
  await expect(app.fact('Frames')).toHaveText('5');
  await expect(app.pane('Reference')).toBeHidden();

  await app.open({ 'set.zip': zip(seeGroup('002')) });
  await expect(app.fact('Name')).toHaveText('002/dark/frame_event');
});

test('the panel shows what was inferred, and a correction takes effect', async ({ baseline: app, page }) => {
  const rows = randomRows(1000);
  await app.open({
    'a.png': png(scene(64, 48)),
    'a.txt': text([...rows.map(([t, x, y, p]) => [x, y, t, p]), [900, 3, 30_000, 1]]),
  });
  await app.button('Recording').click();
  await expect(app.fact('Sensor')).toHaveText('64×48');
  await expect(app.fact('Events')).toHaveText('1,000');
  await expect(app.fact('ON share')).toHaveText(`${(rows.filter((row) => row[3]).length / 10).toFixed(1)}%`);
  await expect(app.fact('Off the sensor')).toHaveText('1 dropped');
  await expect(page.getByLabel('Column order')).toHaveValue('x y t p');
  await expect(page.getByLabel('Time unit')).toHaveValue('us');

  await page.getByLabel('Flip').selectOption('y');
  await page.getByLabel('Time shift (ms)').fill('2');
  await page.keyboard.press('Enter');
  expect(rowsOf(await app.call('events'))).toEqual(rows.map(([t, x, y, p]) => [t + 2000, x, 47 - y, p]));

  const [events, input] = [await app.pixels('Events'), await app.pixels('Input')];
  await page.getByRole('switch', { name: 'Show events over the frame' }).click();
  const screened = events.map((value, i) => Math.round(255 - ((255 - value) * (255 - input[i])) / 255));
  await expect
    .poll(async () => largestDifference(await app.pixels('Events'), screened))
    .toBeLessThanOrEqual(1);
});

test('an ambiguous file asks, and opens with the answer', async ({ baseline: app, page }) => {
  const files = { 'e.npy': npy(Array.from({ length: 30 }, (_, i) => [i, 7, 2 * i, i % 2])) };
  await expect(app.open(files)).rejects.toThrow('column order of e.npy is ambiguous');
  await app.button('Don’t open').click();
  expect((await app.call('info')).frames).toBe(24);

  await app.pick(join(writeFiles('ambiguous', files), 'e.npy'));
  await expect(page.getByRole('dialog')).toContainText('column order of e.npy is ambiguous');
  await app.button('x y t p').click();
  expect(rowsOf(await app.call('events'))[3]).toEqual([6, 3, 7, 1]);
});

test('events alone play, and say that restoration needs frames', async ({ app, page }) => {
  await app.open({ 'e.aedat4': aedat4(randomRows(9000)) });
  expect(await app.call('info')).toMatchObject({ frames: 0, width: 64, height: 48 });
  await expect(app.pane('Output')).toContainText('Restoration needs frames');
  const first = await app.pixels('Events');
  await app.button('Play').click();
  await page.waitForSelector('[data-shown-frame="2"]');
  await app.button('Pause').click();
  await app.call('set', { frame: 3 });
  expect(await app.pixels('Events')).not.toEqual(first);
  await expect(app.call('output')).rejects.toThrow('Restoration needs frames');
});

test('a recording too large to index at once opens, seeks and counts its frames', async ({
  baseline: app,
}) => {
  const [width, height] = [640, 480];
  const frames = Array.from({ length: 150 }, (_, i) => ({
    time: 1000 * i,
    type: 0,
    pixels: Buffer.alloc(width * height, i),
  }));
  const folder = writeFiles('long', { 'long.aedat4': aedat4(randomRows(8000), { width, height, frames }) });
  await app.pick(join(folder, 'long.aedat4'));
  await app.call('set', { frame: 140 });
  expect((await app.pixels('Input'))[0]).toBe(140);
  expect((await app.call('info')).frames).toBe(150);
});

test.describe('HDF5', () => {
  const rows = randomRows(500);

  async function hdf5(datasets) {
    await h5wasm.ready;
    const path = join(writeFiles('hdf5', { 'file.h5': '' }), 'file.h5');
    const file = new h5wasm.File(path, 'w');
    file.create_group('events');
    for (const [name, data, shape = [data.length]] of datasets)
      file.create_dataset({ name, data, shape, chunks: shape, compression: 4 });
    file.close();
    return readFileSync(path);
  }

  const dsec = () =>
    hdf5([
      ['events/t', Uint32Array.from(column(rows, 0))],
      ['events/x', Uint16Array.from(column(rows, 1))],
      ['events/y', Uint16Array.from(column(rows, 2))],
      ['events/p', Uint8Array.from(column(rows, 3))],
      ['t_offset', BigInt64Array.of(5_000_000_000n)],
    ]);

  test("round-trips with DSEC's offset, and with v2e's frames", async ({ baseline: app }) => {
    await app.open({ 'events.h5': await dsec() });
    expect(rowsOf(await app.call('events'))).toEqual(rows.map(([t, ...rest]) => [t + 5e9, ...rest]));
    const frames = new Uint8Array(2 * 48 * 64).fill(40).fill(90, 48 * 64);
    const v2e = [
      ['dvs_events', Uint32Array.from(rows.flat()), [500, 4]],
      ['frame', frames, [2, 48, 64]],
      ['frame_ts', Uint32Array.of(2000, 6000)],
    ];
    await app.open({ 'v2e.h5': await hdf5(v2e) });
    await app.call('set', { frame: 1 });
    expect(rowsOf(await app.call('events'))).toEqual(rows);
    expect((await app.pixels('Input'))[0]).toBe(90);
  });

  test('cut or corrupted, gives events or a clear error, and the next file still opens', async ({
    baseline: app,
  }) => {
    const whole = await dsec();
    const random = seededRandom(7);
    await expect(app.open({ 'bad.h5': whole.subarray(0, -100) })).rejects.toThrow(/bad\.h5 .* cut short/);
    for (let trial = 0; trial < 25; trial++) {
      const bytes = Buffer.from(whole);
      for (let change = 0; change < 12; change++) bytes[random(bytes.length)] = random(256);
      expect(
        await app.open({ 'bad.h5': bytes }).then(
          () => 'opened',
          (error) => error.message,
        ),
      ).toMatch(/^opened|bad\.h5/);
    }
    await app.open({ 'good.h5': whole });
    expect((await app.call('events')).t).toHaveLength(500);
  });
});

test('a video pairs with one event file by time, and Degrade keeps its frame and outlasts a correction', async ({
  baseline: app,
}) => {
  const rows = randomRows(1200, { width: 48, height: 32, gap: 2000 });
  await app.open({ 'video.webm': readFileSync('e2e/fixtures/clip.webm'), 'events.txt': text(rows) });
  await app.call('set', { frame: 5 });
  await expect(app.pane('Events')).toContainText(
    `${rows.filter(([t]) => t >= 400_000 && t < 600_000).length} in`,
  );

  await expect(app.call('correct', 'flip', 'horizontal')).rejects.toThrow('Choose from: none, x, y, xy');
  await app.call('degrade', { stops: -2 });
  await app.call('correct', 'flip', 'x');
  await expect(app.pane('Input')).toContainText('degraded');
  await expect(app.pane('Events')).toContainText('recorded');
  await app.call('degrade', { keepsEvents: false });
  await expect(app.pane('Events')).toContainText('simulated');
  await app.call('degrade', null);
  await expect(app.pane('Events')).toContainText('recorded');
  await expect(app.page.getByRole('slider', { name: 'Frame' })).toHaveValue('5');
});

test('a frame found damaged later is named, and costs only itself', async ({ baseline: app }) => {
  const frames = Array.from({ length: 12 }, (_, shift) => [`${shift}.png`, png(scene(64, 48, { shift }))]);
  await app.open({ ...Object.fromEntries(frames), '11.png': frames[11][1].subarray(0, 200) });
  await expect(app.call('set', { frame: 11 })).rejects.toThrow('11.png could not be read');
  await expect(app.pane('Output')).toContainText('Not restored');
  expect((await app.call('info')).frames).toBe(12);
  await app.call('set', { frame: 10 });
  await expect(app.pane('Events')).toContainText('11.png could not be read');
  expect((await app.sparseVoxels()).cells.length).toBeGreaterThan(0);
});

test('a reference of another size says why it is not scored', async ({ baseline: app }) => {
  await app.open({ 'low/a.png': png(scene(32, 24)), 'high/a.png': png(scene(64, 48)) });
  await expect(app.pane('Reference')).toContainText('64×48: another size, not scored');
  expect(await app.call('metrics')).toEqual({ mean: expect.any(Number) });
});
