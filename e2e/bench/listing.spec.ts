import { rmSync } from 'node:fs';
import { expect, startApp, test } from '../support/app';
import { dropPaths } from '../support/dropping';
import { writeSeeRoot } from '../support/see-root';
import { withPeakMemory } from './memory';

/** A group of SEE-600K has about as many files. */
const FRAMES = Number(process.env.EVLUX_GROUP_FRAMES ?? 833);
const DROPS = 3;

/** From the drop until the picture is in its pane, in a browser of its own. */
async function measure(browserType, launchOptions, baseURL, root) {
  const browser = await browserType.launch(launchOptions);
  const page = await browser.newPage({ baseURL });
  await startApp(page);
  await page.evaluate(() => {
    addEventListener('drop', () => (window.droppedAt = performance.now()), { capture: true });
  });
  const dropOnce = async () => {
    await dropPaths(page, root);
    await page.getByRole('contentinfo').getByText('SEE-600K').waitFor();
    return page.evaluate(async () => {
      await window.evlux.output();
      return performance.now() - window.droppedAt;
    });
  };
  const { result: firstPictureMs, peakMiB } = await withPeakMemory(browser, dropOnce, { wholeBrowser: true });
  await browser.close();
  return { firstPictureMs: Math.round(firstPictureMs), peakMiB };
}

test('a SEE-600K root of a hundred times the files opens about as fast', async ({
  playwright,
  launchOptions,
  baseURL,
}) => {
  test.setTimeout(900_000);
  const results = {};
  for (const groups of [1, 100]) {
    const root = writeSeeRoot(test.info().outputPath(`root-${groups}`), { groups, frames: FRAMES });
    const runs = [];
    while (runs.length < DROPS) runs.push(await measure(playwright.chromium, launchOptions, baseURL, root));
    rmSync(root, { recursive: true });
    results[`${groups * (6 * FRAMES + 2)} files`] = {
      firstPictureMs: runs.map((run) => run.firstPictureMs).sort((a, b) => a - b)[DROPS >> 1],
      peakMiB: Math.max(...runs.map((run) => run.peakMiB)),
    };
  }
  console.table(results);
  const [small, large] = Object.values(results);
  expect.soft(large.firstPictureMs / small.firstPictureMs).toBeLessThanOrEqual(3);
  expect.soft(large.peakMiB * 2 ** 20).toBeLessThan(1e9);
});
