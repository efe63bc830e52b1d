import AxeBuilder from '@axe-core/playwright';
import { npy } from '../../src/testing/array-files';
import { frame } from '../../src/testing/folder-files';
import { onnx } from '../../src/testing/onnx-files';
import { randomRows } from '../../src/testing/synthetic';
import { FADING, TWO_PICTURES } from '../../src/testing/video-graphs';
import { expect, meanOf, test } from '../support/app';
import { expectGoldenFireNet } from '../support/firenet';

test('FireNet+ gives its golden frames in any order', async ({ baseline: app }) => {
  await app.open({ 'a.png': frame() });
  await expectGoldenFireNet(app, [4, 1, 3, 0, 2]);
  await expect(app.pane('Output')).toContainText('state from 2 earlier frames');
});

test('the form shows each image output, and adds nothing until one is chosen', async ({
  baseline: app,
  page,
}) => {
  await app.open({ 'a.png': frame({ gain: 0.3 }) });
  await expect(app.open({ 'sci.onnx': TWO_PICTURES })).rejects.toThrow('needs its form filled in');
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('canvas')).toHaveCount(2);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await app.button('Add model').click();
  await expect(dialog.getByRole('alert')).toContainText('Choose the output that is the result');
  await app.button('enhanced').click();
  await expect(page.getByLabel('Output illumination')).toHaveValue('picture');
  await app.button('Add model').click();
  await expect(app.pane('Output')).toContainText('sci, your weights');
  await app.button('illumination').click();
  await expect.poll(async () => meanOf(await app.pixels('Events'))).toBeGreaterThan(0.5);
  await expect(app.addModel({ 'a.png': frame() })).rejects.toThrow('no ONNX graph');
});

test('a model that reads no frame gives events alone a picture', async ({ baseline: app }) => {
  await app.open({ 'a.npy': npy(randomRows(3000)) });
  const graph = onnx({
    inputs: { voxels: [1, 1, 'height', 'width'] },
    output: [1, 1, 'height', 'width'],
    nodes: [['Sigmoid', ['voxels'], 'y']],
  });
  await app.addModel({ 'net.onnx': graph }, { rule: 'sum', match: 'none' });
  const [shown, { data }] = [await app.pixels('Output'), await app.call('voxels')];
  expect(meanOf(shown)).toBeCloseTo(meanOf(data.map((sum) => 255 / (1 + Math.exp(-sum)))), 2);
  await expect(app.pane('Output')).not.toContainText('needs frames');
});

test('a recurrent model runs one step for each picture of the webcam', async ({ baseline: app, context }) => {
  await context.grantPermissions(['camera']);
  await app.addModel({ 'fading.onnx': FADING });
  const runs = async () => (await app.call('counters')).graphRuns['fading.onnx'];
  const before = await runs();
  await app.button('Demo').click();
  await app.button('Webcam').click();
  await expect(app.pane('Output')).toContainText(/state from \d\d+ earlier/);
  const steps = (await runs()) - before;
  const seen = Number(/state from (\d+)/.exec(await app.pane('Output').textContent())[1]);
  expect(steps).toBeLessThanOrEqual(seen + 2);
  await app.button('Stop the webcam').click();
  await expect(app.pane('Output')).toContainText('state from 2 earlier frames');
});
