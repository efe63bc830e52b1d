import { png } from '../../src/testing/image-files';
import { seeRecording } from '../../src/testing/see-files';
import { largestDifference, scene } from '../../src/testing/synthetic';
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
  await show({ frame: 0, brightness: 0.7 });
  expect(largestDifference(await show({ brightness: 0.4 }), first)).toBe(0);
  expect(largestDifference(await show({ frame: 1, windowLength: 0.3 }), second)).toBeGreaterThan(0);

  await app.call('set', { windowLength: 1 });
  await app.button('Play').click();
  await expect.poll(encodings).toBe(8);
  const played = await show({ frame: 4 });
  expect(await encodings()).toBe(8);
  await app.open(files);
  expect(largestDifference(await show({ frame: 4 }), played)).toBe(0);
  await expect(page.getByRole('alert')).toBeHidden();
});

test('playback encodes one frame ahead, and that frame still follows B', async ({ baseline: app, page }) => {
  const stills = Object.fromEntries(
    Array.from({ length: 40 }, (_, seed) => [
      `${seed}.png`,
      png(scene(64, 48 + 8 * (seed % 2), { seed, gain: 0.1 })),
    ]),
  );
  const encodings = async () => (await app.call('counters')).graphRuns['encode.onnx'];
  await app.open(stills);
  await app.call('set', { model: 'evlux', brightness: 0.4 });
  await app.button('Play').click();
  await expect.poll(encodings).toBeGreaterThan(1);
  await app.button('Pause').click();
  await app.call('output');
  const next = Number(await page.getByRole('slider', { name: 'Frame' }).inputValue()) + 1;
  expect(await encodings()).toBe(next + 1);
  await app.call('set', { frame: next, brightness: 0.6 });
  const prepared = await app.pixels('Output');
  expect(await encodings()).toBe(next + 1);
  await app.open(stills);
  await app.call('set', { frame: next, brightness: 0.6 });
  expect(largestDifference(await app.pixels('Output'), prepared)).toBe(0);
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
  for (const measure of ['Move of B', 'Full pass'])
    expect(Number(new RegExp(`\\| ${measure} \\| ([\\d.]+) ms`).exec(copied)[1])).toBeGreaterThan(0);
  expect(await tab.evaluate(() => localStorage.getItem('evlux-settings'))).toBe(stored);
});

test('a move of B is one message to the worker', async ({ baseline: app, page }) => {
  await app.call('metrics');
  const sent = await page.evaluate(async () => {
    const calls = [];
    Worker.prototype.postMessage = new Proxy(Reflect.get(Worker.prototype, 'postMessage'), {
      apply(post, worker, rest) {
        calls.push(rest[0].path.join());
        return Reflect.apply(post, worker, rest);
      },
    });
    await window.evlux.set({ brightness: 0.3 });
    return [...calls];
  });
  // The scores of the picture before may have been due.
  expect(sent.slice(sent[0] === 'measure' ? 1 : 0)).toEqual(['render']);
});
