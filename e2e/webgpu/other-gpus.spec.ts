import { png } from '../../src/testing/image-files';
import { ANY_IMAGE } from '../../src/testing/onnx-files';
import { scene } from '../../src/testing/synthetic';
import { engineWorker, expect, startApp, test } from '../support/app';
import { modelFiles } from '../support/systems';

const CONV_AND_TANH = modelFiles({
  inputs: { image: ANY_IMAGE },
  weights: { kernel: { shape: [3, 3, 3, 3], values: Array(81).fill(20) } },
  nodes: [
    ['Conv', ['image', 'kernel'], 'sums', { pads: [1, 1, 1, 1] }],
    ['Tanh', ['sums'], 'y'],
  ],
});

test('no shader calls the tanh that overflows on Metal, and a canvas that stops drawing leads to the CPU', async ({
  page,
}) => {
  const app = await startApp(page, { backend: 'webgpu' });
  await app.open({ 'a.png': png(scene(16, 16)) });
  const worker = await engineWorker(page);
  await worker.evaluate(() => {
    self.shaders = [];
    GPUDevice.prototype.createShaderModule = new Proxy(
      Reflect.get(GPUDevice.prototype, 'createShaderModule'),
      {
        apply(create, device, [module]) {
          self.shaders.push(module.code);
          return Reflect.apply(create, device, [module]);
        },
      },
    );
  });
  await app.open(CONV_AND_TANH);
  expect(new Set((await app.call('output')).rgb)).toEqual(new Set([255]));
  const shaders = await worker.evaluate(() => self.shaders);
  expect(shaders.some((code) => code.includes('tanh_v('))).toBe(true);
  expect(shaders.filter((code) => /\btanh\(/.test(code))).toEqual([]);

  for (const [brightness, notice] of [
    [0.3, /could not draw.*restarted/],
    [0.6, /could not draw.*goes on with the CPU/],
  ]) {
    await (await engineWorker(page)).evaluate(() => {
      GPUCanvasContext.prototype.getCurrentTexture = () => {
        throw new DOMException('Canvas not configured', 'InvalidStateError');
      };
    });
    await app.call('set', { model: 'gain', brightness });
    await expect(page.getByRole('status')).toContainText(notice);
    await expect(app.pane('Output')).toContainText(`B ${brightness}`);
  }
  await app.open({ 'b.png': png(scene(16, 16)) });
  await expect(page.getByRole('status')).toBeHidden();
});

test('after a visit has died on the GPU, the next one takes the CPU', async ({ context, page }) => {
  await startApp(page, { backend: 'webgpu' });
  const crashed = page.waitForEvent('crash');
  (await context.newCDPSession(page)).send('Page.crash').catch(() => undefined);
  await crashed;
  const next = await startApp(await context.newPage());
  await expect(next.page.getByRole('contentinfo')).toContainText('CPU (the last visit died on the GPU)');
});
