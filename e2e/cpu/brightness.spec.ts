import { png } from '../../src/testing/image-files';
import { largestDifference, paint, scene } from '../../src/testing/synthetic';
import { expect, meanOf, test } from '../support/app';
import { expectAuthorsVoxels, expectZerosForDegenerateWindows } from '../support/voxel-checks';

test("for B from 0.1 to 0.8 the output's mean is within 0.005, under every model", async ({ app, page }) => {
  const mostlyBlack = { 'a.png': png(paint(40, 30, (x) => Array(3).fill(x < 30 ? 0 : 9))) };
  const choose = (sample) => () => page.getByLabel('Sample scene').selectOption(sample);
  for (const open of [choose('bright'), choose('failure'), choose('dark'), () => app.open(mostlyBlack)]) {
    await open();
    for (const model of ['gain', 'gamma', 'evlux']) {
      for (let tenths = 1; tenths <= 8; tenths++) {
        await app.call('set', { model, brightness: tenths / 10 });
        const mean = await page.evaluate(async () => {
          const { rgb } = await window.evlux.output();
          return rgb.reduce((sum, value) => sum + value, 0) / rgb.length / 255;
        });
        expect(Math.abs(mean - tenths / 10), `${model} at ${tenths / 10}`).toBeLessThan(0.005);
      }
    }
  }
});

test('a fast drag runs only the prompt and the decoder, and ends on the picture of its last value', async ({
  app,
}) => {
  const before = await app.call('counters');
  const last = await app.drag(0.1, 0.9, 0.2, 0.63);
  await expect(app.pane('Output')).toHaveAttribute('aria-busy', 'false');
  const dragged = await app.pixels('Output');
  await expect(app.pane('Output')).toContainText(`B ${last.toFixed(3)} ·`);
  await expect(app.readout('Achieved mean')).toHaveText(meanOf(dragged).toFixed(3));

  const after = await app.call('counters');
  expect(after.graphRuns['decode.onnx']).toBeGreaterThan(before.graphRuns['decode.onnx'] + 1);
  const runs = after.graphRuns['decode.onnx'];
  expect(after).toEqual({
    ...before,
    graphRuns: { ...before.graphRuns, 'prompt.onnx': runs, 'decode.onnx': runs },
  });

  await app.call('set', { frame: 5, brightness: 0.2 });
  await app.call('set', { frame: 0, brightness: last });
  expect(largestDifference((await app.call('output')).rgb, dragged)).toBe(0);
});

test("B from reference is the reference's plain mean, frame by frame", async ({ baseline: app }) => {
  const dark = png(scene(20, 20, { gain: 0.1 }));
  const flat = (colour) => png(paint(20, 20, () => colour));
  await app.open({
    'low/a.png': dark,
    'low/b.png': dark,
    'high/a.png': flat([255, 51, 0]),
    'high/b.png': flat([153, 153, 153]),
  });
  await app.typeB(0.123);
  await expect(app.pane('Output')).toContainText('B 0.123 · mean matched');
  await app.button('B from reference').click();
  await expect(app.exactB).toHaveValue('0.4');
  await app.button('Next frame').click();
  await expect(app.pane('Output')).toContainText('B 0.600 from reference');

  await app.open({ 'a.png': dark });
  await expect(app.button('B from reference')).toBeDisabled();
  await expect(app.pane('Reference')).toBeHidden();
  await expect(app.pane('Output')).toContainText('B 0.600 · mean matched');
});

test('a script that asks for the impossible gets the message on screen, and changes nothing', async ({
  baseline: app,
}) => {
  await app.open({ 'a.png': png(scene(20, 20)) });
  await app.call('set', { brightness: 0.3 });
  for (const [settings, message] of [
    [{ model: 'nope', brightness: 0.9 }, 'There is no model "nope"'],
    [{ frame: 1 }, 'There is no frame 1'],
    [{ brightness: 1.5 }, 'B must be a number from 0 to 1'],
    [{ brightness: 'reference' }, 'no reference'],
  ]) {
    await expect(app.call('set', settings)).rejects.toThrow(message);
    await expect(app.alert).toContainText(message);
  }
  expect(await app.call('metrics')).toEqual({ mean: expect.closeTo(0.3, 2) });
});

test("voxels equal the SEE authors' in every cell", ({ baseline }) => expectAuthorsVoxels(baseline));

test('no events, one event or one instant give zeros', ({ app }) => expectZerosForDegenerateWindows(app));
