import { expect, startApp, test } from '../support/app';
import { expectSamePictureDespite, openWork } from '../support/recovery';

/** The device is destroyed the next time that the engine uses it. */
function destroyDevice(worker) {
  return worker.evaluate(() => {
    GPUDevice.prototype.createCommandEncoder = new Proxy(
      Reflect.get(GPUDevice.prototype, 'createCommandEncoder'),
      {
        apply(create, device, rest) {
          device.destroy();
          return Reflect.apply(create, device, rest);
        },
      },
    );
  });
}

test('a device lost in mid-drag is replaced, and after a second loss the CPU goes on', async ({ page }) => {
  const app = await startApp(page, { backend: 'webgpu' });
  await openWork(app);
  expect(await expectSamePictureDespite(app, destroyDevice, /GPU failed.*restarted/)).toBe(0);
  expect((await app.call('info')).backend).toBe('webgpu');
  expect(await expectSamePictureDespite(app, destroyDevice, 'goes on with the CPU')).toBeLessThanOrEqual(1);
  await expect(page.getByRole('contentinfo')).toContainText('CPU (the GPU failed twice)');
});
