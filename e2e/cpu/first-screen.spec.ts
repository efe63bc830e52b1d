import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { App, expect, meanOf, serveStatically, test } from '../support/app';

test('on a static host, a picture and a progress bar come before the runtime, and then a result', async ({
  page,
}) => {
  let sendRest;
  const runtime = readFileSync(
    `dist/models/${readdirSync('dist/models').find((name) => name.endsWith('.wasm') && !name.includes('asyncify'))}`,
  );
  const site = await serveStatically((url, response) => {
    if (!url.endsWith('.wasm')) return false;
    response.write(runtime.subarray(0, runtime.length / 2));
    sendRest = () => response.end(runtime.subarray(runtime.length / 2));
    return true;
  });
  try {
    await page.goto(site.url);
    const app = new App(page);
    await expect(app.pane('Reference').getByRole('img')).toHaveJSProperty('naturalWidth', 346);
    const scripts = await page.evaluate(() =>
      performance.getEntriesByType('resource').flatMap(({ name }) => /assets\/.*\.js$/.exec(name) ?? []),
    );
    const gzipped = scripts.reduce((bytes, path) => bytes + gzipSync(readFileSync(`dist/${path}`)).length, 0);
    expect(gzipped).toBeGreaterThan(50_000);
    expect(gzipped, 'the script that the first picture needs').toBeLessThanOrEqual(200_000);
    const bar = page.getByRole('progressbar', { name: 'Loading the runtime' });
    await expect.poll(() => bar.evaluate(({ value }) => value)).toBeCloseTo(0.5, 1);
    sendRest();
    await expect(app.pane('Output')).toContainText('Evlux, our weights');
    await expect(app.pane('Output')).toContainText(/from reference · .*mean matched/);
    await expect(app.pane('Events')).toContainText('simulated');
    await expect(app.readout('PSNR')).toContainText('dB');
    await expect(page.getByRole('contentinfo')).toContainText(/CPU \(.*\), 1 thread/);
    expect(meanOf(await app.pixels('Input'))).toBeLessThan(0.1);
    expect(meanOf(await app.pixels('Output'))).toBeCloseTo(meanOf(await app.pixels('Reference')), 2);
  } finally {
    site.stop();
  }
});

test('on every sample the network beats plain gain, and the events help it', async ({ app, page }) => {
  for (const sample of ['bright', 'failure', 'dark', 'blur']) {
    await page.getByLabel('Sample scene').selectOption(sample);
    await expect(page.getByRole('contentinfo')).toContainText(/(Photo|Clip) by/);
    const psnrOf = async (settings) => {
      await app.call('set', { frame: 3, ...settings });
      return (await app.call('metrics')).psnr;
    };
    const gain = await psnrOf({ model: 'gain' });
    const withoutEvents = await psnrOf({ model: 'evlux', useEvents: false });
    const withEvents = await psnrOf({ useEvents: true });
    expect(withEvents, sample).toBeGreaterThan(Math.max(gain + 2, withoutEvents));
  }
});

test('the keyboard alone drives B, the timeline and the events switch', async ({ baseline: app, page }) => {
  const position = page.locator('[data-shown-frame]');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('.');
  await expect(position).toHaveAttribute('data-shown-frame', '2');
  await page.keyboard.press('End');
  await expect(position).toHaveAttribute('data-shown-frame', '23');
  await page.keyboard.press('Space');
  await expect(position).toHaveAttribute('data-shown-frame', /^\d$/);
  await page.keyboard.press('Space');
  await expect(app.button('Play')).toBeVisible();

  await app.typeB(0.3);
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press(']');
  await expect(app.pane('Output')).toContainText('B 0.320');
  await page.getByRole('switch', { name: 'Use events' }).press('Space');
  expect((await app.sparseVoxels()).cells).toHaveLength(0);
});

test('from a phone to a projector, everything fits the window', async ({ baseline: app, page }) => {
  for (const [width, height] of [
    [360, 740],
    [820, 1100],
    [1280, 720],
    [2560, 1440],
  ]) {
    await page.setViewportSize({ width, height });
    const panes = ['Input', 'Events', 'Output', 'Reference'].map((name) =>
      app.pane(name).locator('canvas').first(),
    );
    for (const part of [
      ...panes,
      app.slider,
      app.button('Degrade'),
      page.getByRole('combobox', { name: 'Model' }),
    ]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
});
