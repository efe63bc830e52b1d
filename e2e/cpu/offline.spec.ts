import { readFileSync } from 'node:fs';
import { aedat4 } from '../../src/testing/aedat-files';
import { randomRows } from '../../src/testing/synthetic';
import { App, expect, meanOf, serveStatically, test } from '../support/app';

test.use({ serviceWorkers: 'allow' });

test('after one visit it works with the server stopped, and an update interrupts nothing', async ({
  page,
}) => {
  let isUpdated = false;
  const site = await serveStatically((url, response) => {
    if (!isUpdated || !url.endsWith('/sw.js')) return false;
    return response
      .writeHead(200, { 'Content-Type': 'text/javascript' })
      .end(`${readFileSync('dist/sw.js', 'utf8')}\n// Newer.`);
  });
  const app = new App(page);
  try {
    await page.goto(site.url);
    await expect(page.getByRole('contentinfo')).toContainText('Ready offline');
    const devtools = await page.context().newCDPSession(page);
    expect((await devtools.send('Page.getAppManifest')).errors).toEqual([]);

    isUpdated = true;
    await page.evaluate(async () => {
      window.isSamePage = true;
      await (await navigator.serviceWorker.ready).update();
    });
    await expect
      .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).waiting?.state))
      .toBe('installed');
    expect(await page.evaluate(() => window.isSamePage)).toBe(true);

    await app.button('Demo').click();
    await page.getByRole('button', { name: /^Cache every model \(\d+\.\d MB\)$/ }).click();
    await expect(page.getByText('every model are cached')).toBeVisible();
    await devtools.send('Network.clearBrowserCache');
  } finally {
    site.stop();
  }

  await page.goto(`${site.url}?backend=cpu`);
  await expect(app.readout('PSNR')).toContainText('dB');
  await expect(app.pane('Output')).toContainText('Evlux, our weights');
  const frames = [0, 1].map((index) => ({
    time: 2000 + 40_000 * index,
    type: 0,
    pixels: Buffer.alloc(64 * 48, 20),
  }));
  await app.open({ 'a.aedat4': aedat4(randomRows(3000), { frames, isCompressed: true }) });
  await expect(app.pane('Events')).toContainText('recorded');
  for (const model of ['evlux', 'refm']) {
    await app.call('set', { model, brightness: 0.4 });
    expect(meanOf((await app.call('output')).rgb)).toBeCloseTo(0.4, 2);
  }
  await app.openLab('Look');
  await expect(page.getByRole('contentinfo')).toContainText('Ready offline');
});
