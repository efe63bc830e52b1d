import { engineWorker, expect, startApp, test } from '../support/app';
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
      self.createImageBitmap = () => new Promise(() => undefined);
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
