import { moving } from '../../src/testing/folder-files';
import { largestDifference } from '../../src/testing/synthetic';
import {
  CHANNELS_LAST,
  COARSE_STATE,
  COLOURS_THEN_TIME,
  FADING,
  TIME_THEN_COLOURS,
} from '../../src/testing/video-graphs';
import { expect, startApp, test } from '../support/app';
import { expectGoldenFireNet } from '../support/firenet';

const CLIP = moving(['0.png', '1.png', '2.png', '3.png', '4.png']);

test('other axes and state agree with the CPU path, and leave no buffer behind', async ({ browser }) => {
  const gpu = await startApp(await browser.newPage(), { backend: 'webgpu' });
  const cpu = await startApp(await browser.newPage(), { backend: 'cpu' });
  for (const app of [gpu, cpu]) await app.open(CLIP);
  const inUse = async () => {
    await gpu.call('set', { model: 'gain', frame: 0 });
    return (await gpu.call('counters')).buffersInUse;
  };
  const before = await inUse();
  const graphs = { CHANNELS_LAST, TIME_THEN_COLOURS, COLOURS_THEN_TIME, FADING, COARSE_STATE };
  for (const [name, graph] of Object.entries(graphs)) {
    const outputs = [];
    for (const app of [gpu, cpu]) {
      await app.addModel({ [`${name}.onnx`]: graph });
      await app.call('set', { frame: 3, views: 8 });
      outputs.push((await app.call('rawOutput')).data);
    }
    expect(largestDifference(...outputs), name).toBeLessThan(1e-5);
  }
  expect(await inUse()).toBe(before);
  await expect(gpu.alert).toBeHidden();
});

test('FireNet+ gives its golden frames in any order', { tag: '@slow' }, async ({ page }) => {
  // A software adapter takes over half a minute a step.
  test.setTimeout(1_200_000);
  const app = await startApp(page, { backend: 'webgpu' });
  await app.open(CLIP);
  await expectGoldenFireNet(app, [2, 4, 0, 1, 3]);
});
