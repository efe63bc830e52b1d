import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { npy } from '../../src/testing/array-files';
import {
  parameterRows,
  safetensors,
  seededWeights,
  torchCheckpoint,
} from '../../src/testing/checkpoint-files';
import { png } from '../../src/testing/image-files';
import { largestDifference, paint, scene } from '../../src/testing/synthetic';
import { BUILT_IN_MODELS, dataPath, expect, test, writeFiles } from '../support/app';
import { evlcdGoldenWeights, goldenCase, HEIGHT, largestGoldenError, WIDTH } from '../support/golden';

const SMALL_FRAME = { 'a.png': png(scene(9, 7)) };
const pickFile = (app, name, bytes) => app.pick(join(writeFiles('checkpoint', { [name]: bytes }), name));

test("SEE-Net's checkpoint reproduces its golden case within 2e-5, encoding once", async ({
  baseline: app,
}) => {
  const golden = goldenCase('see-net', 1);
  await app.open(golden.files);
  await app.pick(dataPath('see-net/checkpoint.pth.tar'));
  await expect(app.pane('Output')).toContainText('SEE-Net · checkpoint.pth.tar, your weights');
  await expect(app.pane('Output')).toContainText('not mean matched');
  expect(await largestGoldenError(app, golden)).toBeLessThan(2e-5);
  expect((await app.call('counters')).graphRuns).toMatchObject({
    'heads.onnx': 1,
    'block.onnx': 42,
    'decode.onnx': 4,
  });
});

test('EvLCD reproduces its golden case within 5e-5, and its recipe is four flips and a shift', async ({
  baseline: app,
}) => {
  const golden = goldenCase('evlcd', 0.2);
  await app.open(golden.files);
  await app.call('set', { brightness: 0.6 });
  await pickFile(app, 'EvLCD.pth.tar', torchCheckpoint(evlcdGoldenWeights()));
  await expect(app.pane('Output')).toContainText('4 passes (4 views) · mean shifted');
  const { rgb } = await app.call('output');
  expect(await largestGoldenError(app, golden)).toBeLessThan(5e-5);

  // The recipe again, plainly: flipped files, one view each.
  const area = WIDTH * HEIGHT;
  const average = new Float64Array(3 * area);
  for (const [flipX, flipY] of [
    [0, 0],
    [1, 0],
    [0, 1],
    [1, 1],
  ]) {
    const flip = (x, y) => [flipX ? WIDTH - 1 - x : x, flipY ? HEIGHT - 1 - y : y];
    const indexOf = ([x, y]) => y * WIDTH + x;
    const frame = paint(WIDTH, HEIGHT, (x, y) =>
      golden.frame.rgba.subarray(4 * indexOf(flip(x, y))).subarray(0, 3),
    );
    await app.open({
      'a.png': png(frame),
      'a.npy': npy(golden.rows.map(([t, x, y, p]) => [t, ...flip(x, y), p])),
    });
    await app.call('set', { brightness: 0.6 });
    const { data } = await app.call('rawOutput');
    for (let i = 0; i < 3 * area; i++) {
      const pixel = Math.floor(i / 3);
      average[i] += data[(i % 3) * area + indexOf(flip(pixel % WIDTH, Math.floor(pixel / WIDTH)))] / 4;
    }
  }
  const shift = 0.6 - average.reduce((sum, value) => sum + value) / average.length;
  expect(
    largestDifference(
      rgb,
      average.map((value) => 255 * Math.min(Math.max(value + shift, 0), 1)),
    ),
  ).toBeLessThan(0.52);
});

test('the wide SEE-Net loads from safetensors, keeps its rounds over a reload, and can be removed', {
  tag: '@slow',
}, async ({ baseline: app, page }) => {
  await app.open(SMALL_FRAME);
  await pickFile(app, 'wide.safetensors', safetensors(seededWeights(parameterRows('see-net-wide'))));
  rmSync(test.info().outputPath('checkpoint'), { recursive: true });
  const { model } = await app.call('info');
  const tenRounds = await app.call('rawOutput');
  await app.button('Models').click();
  await expect(page.getByLabel('Rounds')).toHaveValue('10');
  await page.getByLabel('Rounds').fill('2');
  await page.keyboard.press('Enter');
  await app.call('set', { brightness: 0.4 });
  const twoRounds = await app.call('rawOutput');
  expect(largestDifference(twoRounds.data, tenRounds.data)).toBeGreaterThan(1e-3);

  await page.reload();
  await app.open(SMALL_FRAME);
  await app.call('set', { model, brightness: 0.4 });
  expect(await app.call('rawOutput')).toEqual(twoRounds);
  expect((await app.call('counters')).graphRuns).toMatchObject({ 'update.onnx': 2 });

  await app.button('Models').click();
  await app.button('Remove SEE-Net, wide · wide.safetensors').click();
  await expect(app.pane('Output')).toContainText('Evlux, our weights');
  await page.reload();
  expect((await app.call('info')).models).toEqual(BUILT_IN_MODELS);
});

test('a long encoding shows an estimate, can be cancelled, and gives way to another model', {
  tag: '@slow',
}, async ({ baseline: app, page }) => {
  await app.open({ 'a.png': png(scene(160, 120)) });
  const folder = writeFiles('checkpoint', {
    'model_best.pth.tar': torchCheckpoint(seededWeights(parameterRows('see-net-paper'))),
  });
  await page.locator('input[type=file]').first().setInputFiles(join(folder, 'model_best.pth.tar'));
  await expect(page.getByRole('contentinfo')).toContainText(/Restoring.*about \d+ (s|min) left/);
  await app.typeB(0.7);
  await app.button('Cancel').click();
  await expect(app.pane('Output')).toContainText('Not restored');
  await app.button('Try again').click();
  await expect(page.getByRole('progressbar', { name: 'Restoring' })).toBeVisible();
  await page.getByRole('combobox', { name: 'Model' }).selectOption('gamma');
  await expect(app.pane('Output')).toContainText('Gamma, baseline');
  expect((await app.call('counters')).graphRuns['decode.onnx']).toBeUndefined();
});

test('a bad checkpoint or graph is refused by name, and the previous model keeps working', async ({
  app,
}) => {
  await app.open(SMALL_FRAME);
  await app.call('set', { brightness: 0.3 });
  const before = await app.call('output');
  const weights = seededWeights(parameterRows('see-net-paper'));
  const tiny = seededWeights([['conv.weight', [3, 3]]]);
  weights[0].values[0] = NaN;
  for (const [name, bytes, message] of [
    ['cut.pth.tar', torchCheckpoint(weights).subarray(0, 1e6), /unfinished download/],
    ['cut.safetensors', safetensors(weights).subarray(0, 1e6), /damaged or cut short/],
    ['nan.pth', torchCheckpoint(weights), /holds NaN/],
    ['other.pth', torchCheckpoint(tiny), /conv\.weight.*own-model\.md/],
    ['page.pth', '<!doctype html>', /download page/],
    ['cut.onnx', readFileSync('e2e/fixtures/my-net.onnx').subarray(0, 3000), /damaged or cut short/],
  ]) {
    await pickFile(app, name, bytes);
    await expect(app.alert).toContainText(`${String(name)} could not be read`);
    await expect(app.alert).toContainText(message);
    await app.call('set', { brightness: 0.7 });
    await app.call('set', { brightness: 0.3 });
    expect(await app.call('output')).toEqual(before);
  }
});

test('the model picker leads to where the authors publish their checkpoints', async ({
  baseline: { page },
}) => {
  const picker = page.getByRole('combobox', { name: 'Model' });
  await picker.selectOption({ label: 'Get EvLCD, SEE-Net, or add your own…' });
  await expect(picker).toHaveValue('gain');
  await expect(page.getByRole('link', { name: 'their drive' }).last()).toHaveAttribute(
    'href',
    /drive\.google\.com.*1SWR9YVI/,
  );
});
