import { png } from '../../src/testing/image-files';
import { ANY_IMAGE } from '../../src/testing/onnx-files';
import { paint } from '../../src/testing/synthetic';
import { expect, meanOf, test } from '../support/app';
import { modelFiles } from '../support/systems';

const [WIDTH, HEIGHT] = [2400, 1200];

test('a large picture is drawn reduced until it is zoomed, and so is its preview', async ({
  baseline: app,
  page,
}) => {
  await app.open({
    'a.png': png(paint(WIDTH, HEIGHT, (x) => (x < WIDTH / 2 ? [20, 20, 20] : [60, 60, 60]))),
  });
  const canvas = app.pane('Input').locator('canvas');
  const width = () => canvas.evaluate((each) => each.width);
  await expect.poll(width).toBeLessThan(WIDTH);
  expect(await width()).toBeGreaterThanOrEqual((await canvas.boundingBox()).width);
  expect(meanOf(await app.pixels('Input'))).toBeCloseTo(40 / 255, 3);
  expect(meanOf(await app.pixels('Events'))).toBe(0);

  await app.open(
    modelFiles({ inputs: { image: ANY_IMAGE }, nodes: [['Relu', ['image'], 'y']] }, { widestTensor: 3 }),
  );
  await app.call('set', { brightness: 0.3, match: 'gain' });
  const { x, y, width: shown, height } = await canvas.boundingBox();
  await page.mouse.move(x + 0.75 * shown, y + height / 2);
  await expect(app.pane('Input').locator('[data-cursor-readout]')).toContainText('60 60 60');
  // The preview is finished by a timer.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 10_000);
  await app.slider.evaluate((slider) => {
    Reflect.set(HTMLInputElement.prototype, 'value', '0.4', slider);
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  });
  await expect(app.pane('Output')).toContainText('Preview');
  expect(meanOf(await app.pixels('Output'))).toBeCloseTo(0.4, 2);
  await expect(app.pane('Output').locator('[data-cursor-readout]')).toContainText('153 153 153');
  await page.clock.resume();

  await page.mouse.wheel(0, -3000);
  await expect.poll(width).toBe(WIDTH);
});
