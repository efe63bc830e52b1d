import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from '../support/app';

test.describe.configure({ timeout: 600_000 });

/** Runs the app's own benchmark. */
async function benchmark(page, backend) {
  await page.goto(`./?benchmark=full&backend=${backend}`);
  const dialog = page.getByRole('dialog', { name: 'Benchmark' });
  await dialog.getByRole('button', { name: 'Run again' }).waitFor({ timeout: 0 });
  console.log(await dialog.innerText());
  await expect(dialog.getByRole('table')).toBeVisible({ timeout: 1 });
  const rows = await dialog.locator('tbody tr').allInnerTexts();
  expect.soft(rows.filter((row) => row.endsWith('missed'))).toEqual([]);
}

test('the CPU path meets its targets', async ({ page }) => {
  await benchmark(page, 'cpu');
});

test('the GPU meets its targets', async ({ page }) => {
  test.skip(!process.env.EVLUX_REAL_GPU, 'needs a real GPU, and EVLUX_REAL_GPU=1');
  await benchmark(page, 'webgpu');
});

test('the scripts for the first restored picture', async ({ page }) => {
  const scripts = new Set();
  page
    .context()
    .on(
      'request',
      (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname),
    );
  await page.goto('./?backend=cpu');
  await page.evaluate(() => window.evlux.output());
  const sizes = [...scripts].map((path) => [
    path,
    gzipSync(readFileSync(`dist${String(path)}`)).length / 1000,
  ]);
  console.table({
    ...Object.fromEntries(sizes),
    'kB gzipped in all': sizes.reduce((sum, [, kB]) => sum + kB, 0),
  });
  expect(sizes.length).toBeGreaterThan(1);
});
