import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { randomRows, scene } from '../../src/testing/synthetic';
import { expect, startApp, test, writeFiles } from '../support/app';
import { withPeakMemory } from './memory';

const SIZE = { width: 346, height: 260 };

test('scoring 1,000 frames takes at most 1.5 times the memory of 100', async ({ browser }) => {
  test.setTimeout(1_800_000);
  const [dark, lit] = [0.1, 1].map((gain) => png(scene(SIZE.width, SIZE.height, { gain })));
  const events = npy(randomRows(5000, SIZE));
  const peaks = [];
  for (const count of [100, 1000]) {
    const files = Array.from({ length: count }, (_, frame) => [
      [`low/${frame}.png`, dark],
      [`low/${frame}.npy`, events],
      [`high/${frame}.png`, lit],
    ]);
    const app = await startApp(await browser.newPage(), { model: 'evlux' });
    await app.pick(writeFiles(String(count), Object.fromEntries(files.flat())));
    await app.openLab('Score');
    const { peakMiB } = await withPeakMemory(browser, async () => {
      await app.button('Start scoring').click();
      await app.page
        .getByRole('heading', { name: `${count.toLocaleString('en')} frames` })
        .waitFor({ timeout: 1_500_000 });
    });
    peaks.push(peakMiB);
    await app.page.close();
  }
  console.log(`    ${peaks.join(' MiB and ')} MiB: ${(peaks[1] / peaks[0]).toFixed(2)}x`);
  expect(peaks[1] / peaks[0]).toBeLessThanOrEqual(1.5);
});
