import { dataPath, expect, startApp, test } from '../support/app';
import { goldenCase, largestGoldenError } from '../support/golden';

test("SEE-Net's checkpoint reproduces its golden case within 1e-4 on WebGPU", async ({ page }) => {
  test.setTimeout(3_600_000);
  const golden = goldenCase('see-net', 1);
  const app = await startApp(page, { backend: 'webgpu' });
  await app.open(golden.files);
  await app.pick(dataPath('see-net/checkpoint.pth.tar'));
  expect(await app.call('info')).toMatchObject({
    backend: 'webgpu',
    model: expect.stringContaining('see-net'),
  });
  expect(await largestGoldenError(app, golden)).toBeLessThan(1e-4);
  await expect(app.alert).toBeHidden();
});
