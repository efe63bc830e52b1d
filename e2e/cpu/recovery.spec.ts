import { png } from '../../src/testing/image-files';
import { scene } from '../../src/testing/synthetic';
import { App, engineWorker, expect, serveStatically, startApp, test } from '../support/app';
import { expectSamePictureDespite, openWork } from '../support/recovery';

test('without any browser store, a killed or frozen worker costs nothing: not the picture, a model or a pin', async ({
  page,
}) => {
  await page.clock.install();
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
    };
    Object.assign(Storage.prototype, { setItem: refuse, getItem: refuse });
    IDBFactory.prototype.open = refuse;
  });
  const app = await startApp(page);
  await page.workers()[0].evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The quota has been exceeded.', 'QuotaExceededError');
    };
  });
  await openWork(app);
  await page.keyboard.press('n');
  await expect(page.getByRole('list', { name: 'Pins' })).toContainText('could not store the pin');

  const kill = (worker) => worker.evaluate(() => setTimeout(close));
  expect(await expectSamePictureDespite(app, kill, 'The engine crashed')).toBe(0);

  await kill(await engineWorker(page));
  await expect(page.getByRole('status')).toContainText('crashed');
  await app.call('output');
  await expect(app.readout('Achieved mean'), 'after a loss at rest').toHaveText(/\d/);

  const freeze = async (worker) => {
    await worker.evaluate(() => {
      self.postMessage = () => undefined;
    });
    await page.keyboard.press(']');
    await expect(app.pane('Output')).toHaveAttribute('aria-busy', 'true');
    const replaced = worker.waitForEvent('close');
    while (page.workers().includes(worker)) await page.clock.runFor(100_000);
    await replaced;
  };
  expect(await expectSamePictureDespite(app, freeze, 'A run froze')).toBe(0);

  await page.getByRole('list', { name: 'Pins' }).getByRole('button').first().click();
  await expect(app.pane('Output')).toContainText(/Mine, your weights.*B 0\.4/);
});

test('a stalled download of a model can be cancelled, gives way to another model, and is tried again', async ({
  page,
}) => {
  let isStalled = false;
  const site = await serveStatically((url, response) => {
    if (!isStalled || !url.endsWith('.onnx')) return false;
    response.writeHead(200, { 'content-length': 1000 }).write('a');
    return true;
  });
  await page.addInitScript(() =>
    addEventListener('DOMContentLoaded', () => void window.evlux.set({ model: 'gain' })),
  );
  await page.goto(site.url);
  const app = new App(page);
  await app.open({ 'a.png': png(scene(16, 16, { gain: 0.1 })) });
  isStalled = true;
  const picker = page.getByRole('combobox', { name: 'Model' });
  const downloading = page.getByRole('progressbar', { name: /Downloading/ });

  await picker.selectOption('see-net');
  await expect(downloading).toBeVisible();
  await app.button('Cancel').click();
  await expect(downloading).toBeHidden({ timeout: 15_000 });

  await picker.selectOption('evlux');
  await expect(downloading).toBeVisible();
  await picker.selectOption('gamma');
  await expect(app.pane('Output')).toContainText(/gamma/i, { timeout: 15_000 });

  isStalled = false;
  await app.call('set', { model: 'see-net' });
  await expect(app.alert).toBeHidden();
  site.stop();
});

test('a drop takes the place of a first sample whose download has stalled', async ({ page }) => {
  await page.route('**/samples/*', () => undefined);
  await page.goto('./#sample=none&model=yours&frame=1&B=0.4&v=1');
  await expect(page.getByRole('progressbar', { name: 'Downloading the sample' })).toBeVisible();
  const app = new App(page);
  await app.open({ 'a.png': png(scene(16, 16)) });
  expect(await app.call('info')).toMatchObject({ width: 16, model: 'evlux' });
});
