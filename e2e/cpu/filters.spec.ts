import { decode } from 'fast-png';
import { png } from '../../src/testing/image-files';
import { movingScene } from '../../src/testing/moving-scene';
import { filesOfScene } from '../../src/testing/scene-files';
import { largestDifference } from '../../src/testing/synthetic';
import { expect, meanOf, test } from '../support/app';

const SCENE = movingScene();
const FILES = filesOfScene(SCENE);

async function type(field, value) {
  await field.fill(String(value));
  await field.press('Enter');
}

test('edi follows the exposure and the threshold that the panels show, and says what acted', async ({
  baseline: app,
  page,
}) => {
  await app.open({ 'a.png': png(SCENE.blurred), 'a.npy': FILES['events.npy'] });
  await app.call('set', { model: 'edi' });
  await expect(app.pane('Output')).toContainText(
    /sharpened over (59|60)\.\d ms · threshold 0\.\d\d, estimated/,
  );
  const estimated = await app.pixels('Output');

  await app.button('Models').click();
  await type(page.getByLabel('Contrast threshold, exactly'), 0.6);
  await expect(app.pane('Output')).toContainText('threshold 0.60, yours');
  expect(largestDifference(await app.pixels('Output'), estimated)).toBeGreaterThan(10);
  await expect.poll(() => page.url()).toContain('events=contrast:0.6');
  await app.button('Automatic').click();
  await expect(app.pane('Output')).toContainText(', estimated');

  await app.button('Recording').click();
  await expect(app.fact('Source')).toHaveText("The span of the frame's events");
  await page.getByLabel('Exposure', { exact: true }).selectOption('none');
  await expect(app.fact('Length')).toHaveText('None');
  await expect(app.pane('Output')).toContainText('not sharpened: the frame has no exposure');
  await page.getByLabel('Exposure', { exact: true }).selectOption('set');
  await type(page.getByLabel('Exposure (ms)'), 25);
  await expect(app.fact('Length')).toHaveText('25.0 ms');
  await expect(app.pane('Output')).toContainText('sharpened over 25.0 ms');
});

test('events alone are offered the complementary filter, which gives them a picture', async ({
  baseline: app,
}) => {
  await app.open({ 'events.npy': FILES['events.npy'] });
  await app.button('Complementary filter').click();
  await expect(app.pane('Output')).toContainText('of events alone');
  await app.call('set', { brightness: 0.4 });
  const { rgb } = await app.call('output');
  expect(meanOf(rgb)).toBeCloseTo(0.4, 2);
  expect(new Set(rgb).size).toBeGreaterThan(50);
  expect(largestDifference(await app.pixels('Output'), rgb)).toBe(0);
  await app.openLab('Keep');
  const { data, text } = decode((await app.download('Output PNG')).bytes);
  expect(largestDifference(data, rgb)).toBe(0);
  expect(JSON.parse(text.Description).filter).toMatchObject({ frames: 0, contrast: { threshold: 0.3 } });
});

test('Degrade’s shutter blurs a recording that keeps its own events', async ({ baseline: app, page }) => {
  await app.open(FILES);
  await app.button('Degrade').click();
  await type(page.getByLabel('Light factor'), 0.0003);
  await expect(app.pane('Input')).toContainText('degraded, −11.7 stops');
  await type(page.getByLabel('Light factor'), 0.1);
  await page.getByRole('slider', { name: /^Shutter/ }).fill('5');
  await expect(app.pane('Input')).toContainText('−3.32 stops, blurred over 40.0 ms');
  await expect(app.pane('Events')).toContainText('recorded');
  const psnrOf = async (model) => {
    await app.call('set', { model, brightness: 'reference' });
    return (await app.call('metrics')).psnr;
  };
  expect(await psnrOf('edi')).toBeGreaterThan((await psnrOf('curve')) + 3);
  await page.getByRole('switch', { name: 'Keep the recording’s own events' }).click();
  await expect(app.pane('Events')).toContainText('simulated');
});
