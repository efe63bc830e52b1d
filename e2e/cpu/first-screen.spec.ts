import { createServer } from 'node:http';
import AxeBuilder from '@axe-core/playwright';
import sirv from 'sirv';
import { App, expect, meanOf, test } from '../support/app';

test('the first screen is a result, under any sub-path, and asks no other origin for anything', async ({
  page,
}) => {
  const serve = sirv('dist');
  const prefix = '/some/deep/path';
  const server = createServer((request, response) => {
    if (request.url.startsWith(prefix))
      serve(Object.assign(request, { url: request.url.slice(prefix.length) }), response);
    else response.writeHead(404).end();
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const site = `http://127.0.0.1:${server.address().port}${prefix}/`;
  const strays = [];
  page.context().on('request', (request) => request.url().startsWith(site) || strays.push(request.url()));
  try {
    await page.goto(site);
    const app = new App(page);
    await expect(app.pane('Output')).toContainText('Evlux, our weights');
    await expect(app.pane('Output')).toContainText('from reference · mean matched');
    await expect(app.pane('Events')).toContainText('simulated');
    await expect(app.readout('PSNR')).toContainText('dB');
    await expect(page.getByRole('contentinfo')).toContainText('CPU (');
    expect(meanOf(await app.pixels('Input'))).toBeLessThan(0.05);
    expect(meanOf(await app.pixels('Output'))).toBeCloseTo(meanOf(await app.pixels('Reference')), 2);
    expect(strays).toEqual([]);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test('on every sample the network beats plain gain, and the events help it', async ({ app, page }) => {
  for (const sample of ['bright', 'motion', 'failure', 'dark']) {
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

test('no screen breaks an accessibility rule', async ({ baseline: app, page }) => {
  for (const panel of ['Degrade', 'Recording']) {
    await app.button(panel).click();
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
});

test('from a phone to a projector, everything fits the window', async ({ baseline: app, page }) => {
  for (const [width, height] of [
    [360, 740],
    [820, 1100],
    [1280, 720],
    [2560, 1440],
  ]) {
    await page.setViewportSize({ width, height });
    const panes = ['Input', 'Events', 'Output', 'Reference'].map((name) => app.pane(name).locator('canvas'));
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
