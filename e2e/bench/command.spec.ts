import { execFileSync, spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { npy } from '../../src/testing/array-files';
import { finished, startEvlux } from '../../src/testing/command';
import { png } from '../../src/testing/image-files';
import { randomRows, scene } from '../../src/testing/synthetic';
import { expect, test, writeFiles } from '../support/app';
import { dragMs, msOf, report } from './timing';

test.describe.configure({ timeout: 900_000 });

const SIZE = { width: 346, height: 260 };
const frameOf = (frame, gain) => png(scene(SIZE.width, SIZE.height, { gain, shift: frame }));
const nameOf = (frame) => String(frame).padStart(5, '0');

function dataSet(count) {
  const parts = Array.from({ length: 10 }, (_, seed) => [
    frameOf(seed, 0.1),
    npy(randomRows(20_000, { ...SIZE, seed })),
    frameOf(seed, 1),
  ]);
  const files = Array.from({ length: count }, (_, frame) =>
    [`low/${nameOf(frame)}.png`, `low/${nameOf(frame)}.npy`, `high/${nameOf(frame)}.png`].map(
      (path, part) => [path, parts[frame % 10][part]],
    ),
  );
  return writeFiles(`set-${count}`, Object.fromEntries(files.flat()));
}

/** From the process's start to its end, with the peak resident size of it and its helpers together. */
async function measured(...args) {
  const child = startEvlux(...args);
  let peakMiB = 0;
  const sampler = setInterval(() => {
    const { stdout } = spawnSync('ps', ['-o', 'rss=', '-p', child.pid, '--ppid', child.pid], {
      encoding: 'utf8',
    });
    peakMiB = Math.max(
      peakMiB,
      stdout.split('\n').reduce((sum, kib) => sum + kib / 1024, 0),
    );
  }, 250);
  const ms = await msOf(async () => expect((await finished(child)).code).toBe(0));
  clearInterval(sampler);
  return { ms, peakMiB };
}

test('the command scores three times as fast as the page, in steady memory', async ({ app, page }) => {
  const [few, usual, many] = [100, 300, 1000].map(dataSet);
  await app.pick(usual);
  await app.openLab('Score');
  const pageMs = await msOf(async () => {
    await app.button('Start scoring').click();
    await page.getByRole('heading', { name: '300 frames' }).waitFor({ timeout: 0 });
  });
  await page.close();
  report('The page', 300_000 / pageMs, 'frames a second');
  expect
    .soft(report('The command, against that', pageMs / (await measured('score', usual)).ms))
    .toBeGreaterThanOrEqual(3);
  const small = report('100 frames', (await measured('score', few)).peakMiB, 'MiB');
  expect
    .soft(report('1,000 frames, against that', (await measured('score', many)).peakMiB / small))
    .toBeLessThanOrEqual(1.2);
});

test('against the same network in PyTorch', async ({ app, page }) => {
  const python = process.env.EVLUX_PYTHON;
  test.skip(!python, 'needs EVLUX_PYTHON, the python of the training environment');
  await page.keyboard.press('w');
  await expect(page.getByRole('slider', { name: 'Wipe' })).toBeHidden();
  await dragMs(app);
  const moveMs = await dragMs(app);
  await page.close();
  for (const count of [20, 200]) {
    const frames = Array.from({ length: count }, (_, frame) => frame);
    const rows = randomRows(20_000 * count, { ...SIZE, start: 0 });
    const folder = writeFiles(`recording-${count}`, {
      ...Object.fromEntries(frames.map((frame) => [`frames/${nameOf(frame)}.png`, frameOf(frame, 0.1)])),
      'timestamps.txt': frames.map((frame) => rows[20_000 * frame + 10_000][0]).join('\n'),
      'events.npz': zipSync({ 'events.npy': npy(rows) }, { level: 0 }),
    });
    let peer;
    const peerMs = await msOf(() => {
      const args = [
        '-m',
        'evlux_training.peer',
        resolve('models/evlux/weights.pt'),
        folder,
        join(folder, '../theirs'),
      ];
      peer = JSON.parse(execFileSync(python, args, { cwd: 'models/training' }));
    });
    const { ms } = await measured(
      'restore',
      folder,
      '--out',
      join(folder, `../ours-${count}`),
      '--brightness',
      0.4,
    );
    expect
      .soft(report(`PyTorch against the command, ${count} frames`, peerMs / ms))
      .toBeGreaterThanOrEqual(2);
    expect.soft(report('Its rerun against a move of B', peer.rerunMs / moveMs)).toBeGreaterThanOrEqual(10);
  }
});
