import { join } from 'node:path';
import { npy } from '../../src/testing/array-files';
import { parameterRows, seededWeights, torchCheckpoint } from '../../src/testing/checkpoint-files';
import { png } from '../../src/testing/image-files';
import { randomRows, scene } from '../../src/testing/synthetic';
import { expect, test, writeFiles } from '../support/app';
import { withPeakMemory } from './memory';

const SIZE = { width: 346, height: 260 };

async function secondsFor(work) {
  const began = performance.now();
  await work();
  return Number(((performance.now() - began) / 1000).toFixed(1));
}

for (const [id, decoder] of Object.entries({
  'see-net-paper': ['decode.onnx'],
  'evlcd-paper': ['up1.onnx', 'up0.onnx', 'finish.onnx'],
})) {
  test(`${id} at 346 × 260: cancelled, finished, then following the slider`, async ({
    baseline: app,
    page,
    browser,
  }) => {
    test.setTimeout(3_600_000);
    await app.open({
      'a.png': png(scene(346, 260, { gain: 0.1 })),
      'a.npy': npy(randomRows(100_000, { ...SIZE, gap: 2 })),
    });
    const path = join(
      writeFiles('checkpoint', { 'a.pth': torchCheckpoint(seededWeights(parameterRows(id))) }),
      'a.pth',
    );
    await page.locator('input[type=file]').first().setInputFiles(path);
    await page.waitForFunction(
      () => document.querySelector('progress[aria-label=Restoring]')?.value > 0.08,
      null,
      { timeout: 0 },
    );
    await expect(page.getByRole('contentinfo')).toContainText('left');
    const cancelSeconds = await secondsFor(async () => {
      await app.button('Cancel').click();
      await expect(app.pane('Output')).toContainText('Not restored');
    });

    // By way of another model, so that nothing encoded before the cancel is kept.
    const { model } = await app.call('info');
    await app.call('set', { model: 'gain' });
    const { result: frameSeconds, peakMiB } = await withPeakMemory(browser, () =>
      secondsFor(() => app.call('set', { model, brightness: 0.3 })),
    );
    const [before, picture] = [(await app.call('counters')).graphRuns, await app.pixels('Output')];
    const sliderSeconds = await secondsFor(() => app.call('set', { brightness: 0.5 }));
    const after = (await app.call('counters')).graphRuns;
    expect(Object.keys(after).filter((graph) => after[graph] !== before[graph])).toEqual(decoder);
    expect(Buffer.compare(await app.pixels('Output'), picture)).not.toBe(0);
    expect(await app.call('info')).toMatchObject(SIZE);
    console.table({ [id]: { frameSeconds, sliderSeconds, cancelSeconds, peakMiB } });
  });
}
