/** Each task through the script, the screen and the command, on a recording and on one ten times its size. */
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { npy } from '../../src/testing/array-files';
import { evlux } from '../../src/testing/command';
import { png } from '../../src/testing/image-files';
import { lpipsFiles } from '../../src/testing/lpips-files';
import { randomRows, scene } from '../../src/testing/synthetic';
import { FADING } from '../../src/testing/video-graphs';
import { expect, startApp, test, writeFiles } from '../support/app';
import { msOf } from './timing';

const FRAMES = 8;
const [START_US, INTERVAL_US] = [1_600_000_000_000_000, 40_000];
const SIZES = [
  { width: 346, height: 260, events: 50_000 },
  { width: 1094, height: 822, events: 500_000 },
];
const MOST_COST = 15;
/** A task that takes less on the larger recording is instant on both. */
const INSTANT_MS = 100;

function filesOf({ events, ...size }) {
  const rows = randomRows(events * FRAMES, size).map(([, ...rest], row) => [
    START_US + Math.floor((row * INTERVAL_US) / events),
    ...rest,
  ]);
  const frames = Array.from({ length: FRAMES }, (_, frame) => frame);
  const pictures = (folder, gain) =>
    frames.map((shift) => [`${folder}/${shift}.png`, png(scene(size.width, size.height, { gain, shift }))]);
  const timeAt = (share) => START_US + share * INTERVAL_US;
  const { backbone, linear } = lpipsFiles('alex');
  return writeFiles(`${size.width}`, {
    ...Object.fromEntries([
      ...pictures('set/low', 0.1),
      ...pictures('set/high', 1),
      ...pictures('mine', 0.9),
    ]),
    'set/low/timestamps.txt': frames
      .map((each) => `${timeAt(each + 0.25)} ${timeAt(each + 0.75)}`)
      .join('\n'),
    'set/low/events.npz': zipSync({ 'events.npy': npy(rows) }, { level: 0 }),
    'weights/alexnet.safetensors': backbone,
    'weights/alex.safetensors': linear,
  });
}

async function inScript(app, root, time) {
  await time('open', () => app.pick(join(root, 'set')).then(() => app.call('metrics')));
  expect((await app.call('info')).frames).toBe(FRAMES);
  for (const model of ['curve', 'edi', 'complementary']) {
    await time(`${model}, chosen`, () => app.call('set', { model, frame: 3 }));
    await time(`${model}, the next frame`, () => app.call('set', { frame: 4 }));
    await time(`${model}, a move of B`, () => app.call('set', { brightness: 0.2 + model.length / 40 }));
  }
  await app.call('set', { model: 'edi' });
  for (const filter of ['removeHotPixels', 'removeFlicker', 'removeNoise']) {
    await time(filter, () => app.call('set', { [filter]: true }));
    await app.call('set', { [filter]: false });
  }
  await time('align', () => app.call('align'));
  await time('Degrade’s shutter', () => app.call('degrade', { shutter: 3 }));
  await app.call('degrade', null);
  await time('adding a recurrent model', () => app.addModel({ 'fading.onnx': FADING }));
  await time('a seek under it', () => app.call('set', { frame: FRAMES - 1 }));
  await app.call('set', { model: 'curve' });
}

async function onScreen(app, root, time) {
  const { page } = app;
  await time('the events tab', async () => {
    await app.openLab('Events');
    await page.locator('[data-share=removeFlicker]').getByText('%').waitFor();
  });
  await time('its three views of time', async () => {
    for (const name of [
      'Event rate on the timeline',
      'The region in x, y and time',
      'Trace its middle pixel',
    ])
      await page.getByRole('switch', { name }).click();
    await page.getByText('as ticks, and their running sum').waitFor();
    await app.call('counters');
  });
  await app.openLab('Score');
  await time('adding results', () => app.pick(join(root, 'mine')).then(() => app.call('metrics')));
  await time('scoring them', async () => {
    await app.button('Start scoring').click();
    await app.button('Tables for a paper…').waitFor();
    await page.getByRole('heading', { name: `${FRAMES} frames` }).waitFor();
  });
  await time('a LaTeX table', async () => {
    await app.button('Tables for a paper…').click();
    await app.download('Save as LaTeX');
  });
  await app.button('Close').click();
  await app.openLab('Figure');
  await time('a figure as SVG', () => app.download('Figure as SVG'));
  await time('a figure as PNG', () => app.download('Figure as PNG'));
}

async function inCommand(root, time) {
  const run = (task, ...args) =>
    time(task, async () => {
      const { code, stderr } = await evlux(args[0], join(root, 'set'), ...args.slice(1));
      expect(code, stderr).toBe(0);
    });
  for (const model of ['evlux', 'edi', 'complementary'])
    await run(`restore, ${model}`, 'restore', '--model', model, '--out', join(root, model));
  const results = ['score', '--results', join(root, 'mine')];
  await run('score, results', ...results);
  await run('with the warping error', ...results, '--metric', 'warping');
  await run('with LPIPS', ...results, '--metric', 'lpips-alex', '--weights', join(root, 'weights'));
  await run('an ablation of edi', 'score', '--model', 'edi', '--ablate');
}

test('ten times the pixels and events cost each task at most fifteen times as much', async ({ browser }) => {
  test.setTimeout(300_000);
  const times = new Map();
  const timeIn = (where) => async (task, work) => {
    const name = `${where}: ${task}`;
    times.set(name, [...(times.get(name) ?? []), await msOf(work)]);
  };
  for (const size of SIZES) {
    const root = filesOf(size);
    const app = await startApp(await browser.newPage());
    await inScript(app, root, timeIn('Script'));
    await onScreen(app, root, timeIn('Screen'));
    await app.page.close();
    await inCommand(root, timeIn('Command'));
  }
  for (const [name, [usual, tenfold]] of times) {
    console.log(`    ${name}: ${usual.toFixed(0)} and ${tenfold.toFixed(0)} ms`);
    expect.soft(tenfold, name).toBeLessThanOrEqual(Math.max(MOST_COST * usual, INSTANT_MS));
  }
});
