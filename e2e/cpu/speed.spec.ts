import { seeRecording } from '../../src/testing/see-files';
import { largestDifference } from '../../src/testing/synthetic';
import { App, expect, test } from '../support/app';

const { files } = seeRecording('frame_event', { frames: 6 });

test('what has been seen is not encoded again, and playback shows what stepping shows', async ({
  baseline: app,
  page,
}) => {
  await app.open(files);
  const encodings = async () => (await app.call('counters')).graphRuns['encode.onnx'];
  const show = async (settings) => {
    await app.call('set', settings);
    return app.pixels('Output');
  };
  const first = await show({ model: 'evlux', brightness: 0.4 });
  const without = await show({ useEvents: false });
  const second = await show({ useEvents: true, frame: 1 });
  expect(await encodings()).toBe(3);
  expect(largestDifference(await show({ frame: 0 }), first)).toBe(0);
  expect(largestDifference(await show({ useEvents: false }), without)).toBe(0);
  expect(largestDifference(await show({ useEvents: true, frame: 1 }), second)).toBe(0);
  expect(await encodings()).toBe(3);
  expect(largestDifference(await show({ windowLength: 0.3 }), second)).toBeGreaterThan(0);

  await app.call('set', { windowLength: 1 });
  await app.button('Play').click();
  await expect.poll(encodings).toBe(8);
  const played = await show({ frame: 4 });
  expect(await encodings()).toBe(8);
  await app.open(files);
  expect(largestDifference(await show({ frame: 4 }), played)).toBe(0);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('threads change no picture', async ({ page }) => {
  const pictures = [];
  for (const threads of [1, 2]) {
    await page.goto(`./?backend=cpu&threads=${threads}`);
    await expect(page.getByRole('contentinfo')).toContainText(`${threads} thread`);
    pictures.push((await new App(page).call('output')).rgb);
  }
  expect(largestDifference(...pictures)).toBe(0);
});

test('the benchmark opens in a tab of its own, stores nothing, and gives a result to copy', async ({
  baseline: app,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.button('Demo').click();
  const opened = context.waitForEvent('page');
  await app.button('Benchmark this device').click();
  const tab = await opened;
  await expect(tab.getByRole('progressbar', { name: 'Benchmark' })).toBeVisible();
  await app.page.close();
  const stored = await tab.evaluate(() => localStorage.getItem('evlux-settings'));

  await tab.goto('./?benchmark=tiny');
  await new App(tab).button('Copy').click();
  const copied = await tab.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(/^Evlux \d.*at 16×8 on CPU/);
  for (const measure of ['Move of B', 'Full pass', 'The plain way, on one thread'])
    expect(Number(new RegExp(`\\| ${measure} \\| ([\\d.]+) ms`).exec(copied)[1])).toBeGreaterThan(0);
  expect(await tab.evaluate(() => localStorage.getItem('evlux-settings'))).toBe(stored);
});
