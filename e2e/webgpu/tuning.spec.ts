import { png } from '../../src/testing/image-files';
import { scene } from '../../src/testing/synthetic';
import { engineWorker, expect, startApp, test } from '../support/app';

/** The page tunes no emulated GPU, so this one passes for a real one. */
const DISGUISE = `for (const [name, value] of Object.entries({ isFallbackAdapter: false, description: 'A card' }))
  Object.defineProperty(GPUAdapterInfo.prototype, name, { value });`;

test('at rest the default model is captured, and then gives the same pictures with fewer calls @slow', async ({
  context,
  page,
}) => {
  await context.route(/assets\/worker-.*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `${DISGUISE}${await response.text()}` });
  });
  await page.clock.install();
  const app = await startApp(page, { backend: 'webgpu' });
  await page.clock.pauseAt(Date.now() + 10_000);
  const frames = [0, 1, 2].map((shift) => [`${shift}.png`, png(scene(32, 24, { gain: 0.2, shift }))]);
  await app.open(Object.fromEntries(frames));
  const worker = await engineWorker(page);
  await worker.evaluate(() => {
    GPUDevice.prototype.createBindGroup = new Proxy(Reflect.get(GPUDevice.prototype, 'createBindGroup'), {
      apply(...call) {
        self.bindGroups++;
        return Reflect.apply(...call);
      },
    });
  });
  const tour = async () => {
    await worker.evaluate(() => (self.bindGroups = 0));
    const pictures = [];
    for (const settings of [{ frame: 2, brightness: 0.3 }, { brightness: 0.6 }, { frame: 0 }]) {
      await app.call('set', { model: 'evlux', ...settings });
      pictures.push((await app.call('output')).rgb);
    }
    return { pictures, bindGroups: await worker.evaluate(() => self.bindGroups) };
  };
  const before = await tour();

  // On this clock, whatever is timed later seems faster.
  await worker.evaluate(() => {
    let calls = 0;
    performance.now = () => -1 / ++calls;
  });
  await page.clock.runFor(2000);
  await app.call('counters');
  const after = await tour();
  expect(after.pictures).toEqual(before.pictures);
  expect(after.bindGroups).toBeLessThan(before.bindGroups / 2);
  await expect(app.alert).toBeHidden();
});
