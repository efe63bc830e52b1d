/** With EVLUX_PORT on the server of another build, this measures that one. */
import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { median } from '../../src/contract/median';
import { parameterRows, safetensors, seededWeights } from '../../src/testing/checkpoint-files';
import { expect, PAPER_SYSTEMS, startApp, test } from '../support/app';
import { withPeakMemory } from './memory';
import { dragMs, msOf, report } from './timing';

test.describe.configure({ timeout: 900_000 });

function filmed(name, filter, ...options) {
  const path = test.info().outputPath(name);
  execFileSync('ffmpeg', [
    '-v',
    'error',
    '-loop',
    '1',
    '-r',
    '30',
    '-i',
    'public/samples/brushes.webp',
    '-vf',
    filter,
    ...options,
    path,
  ]);
  return path;
}

/** A dark pan of six seconds, with one key frame. */
const clip = () =>
  filmed(
    'clip.mp4',
    'scale=2400:-2,crop=1920:1080:2*n:n,lutyuv=y=val/3+11,noise=c0s=3:c0f=t,format=yuv420p',
    '-frames:v',
    '180',
    '-g',
    '250',
    '-preset',
    'veryfast',
  );

async function meanStepMs(app, frames) {
  return (
    (await msOf(async () => {
      for (const frame of frames) await app.call('set', { frame });
    })) / frames.length
  );
}

const run = (from, count, step = 1) => Array.from({ length: count }, (_, index) => from + step * index);

test('dragging B under any model, against the default', async ({ app, page }) => {
  await page.getByLabel('Sample scene').selectOption('dark');
  await app.call('metrics');
  await dragMs(app);
  const usual = report('evlux', await dragMs(app), 'ms');
  for (const model of PAPER_SYSTEMS) {
    await app.call('set', { model, brightness: 0.5 });
    expect.soft(report(model, (await dragMs(app, 7)) / usual)).toBeLessThanOrEqual(2);
  }
  await app.open({ 'a.safetensors': safetensors(seededWeights(parameterRows('evlcd-paper'))) });
  await app.call('set', { brightness: 0.5 });
  expect.soft(report('EvLCD’s checkpoint', (await dragMs(app, 3)) / usual)).toBeLessThanOrEqual(2);
});

test('a 1080p clip under gain', async ({ baseline: app, page }) => {
  await app.pick(clip());
  await meanStepMs(app, run(100, 5));
  const forward = report('A step forward', await meanStepMs(app, run(105, 30)), 'ms');
  await app.pick(test.info().outputPath('clip.mp4'));
  await app.call('set', { frame: 170 });
  expect
    .soft(report('A step back, against that', (await meanStepMs(app, run(169, 30, -1))) / forward))
    .toBeLessThanOrEqual(1.5);

  await app.call('set', { frame: 0 });
  const shown = () => page.locator('[data-shown-frame]').getAttribute('data-shown-frame').then(Number);
  await app.button('Play').click();
  await page.waitForTimeout(5000);
  expect.soft(report('Playback against real time', (await shown()) / 150)).toBeGreaterThan(0.9);
  await app.button('Pause').click();

  await app.call('set', { frame: 0 });
  await app.call('degrade', { stops: -3 });
  const step = await meanStepMs(app, run(1, 4));
  const changes = [];
  for (const change of [{ stops: -4 }, { noise: 2 }, { stops: -5 }])
    changes.push(await msOf(() => app.call('degrade', change)));
  expect
    .soft(report('Degrade’s exposure or noise, against a step', median(changes) / step))
    .toBeLessThanOrEqual(1.5);
});

test('a 12-megapixel photo', async ({ app, browser }) => {
  const photo = filmed('photo.jpg', 'scale=4000:3000,lutyuv=y=val/3+11', '-frames:v', '1', '-update', '1');
  const { peakMiB } = await withPeakMemory(browser, async () => {
    report('Restoring', (await msOf(() => app.pick(photo).then(() => app.call('metrics')))) / 1000, 's');
    report('Dragging B', await dragMs(app, 3), 'ms');
    report('Finishing that', (await msOf(() => app.call('metrics'))) / 1000, 's');
  });
  expect(report('Peak memory', (peakMiB * 2 ** 20) / 1e9, 'GB')).toBeLessThan(1.2);
});

test('the bytes of a first visit, and of a case file', async ({ browser }) => {
  const context = await browser.newContext({ serviceWorkers: 'allow' });
  const page = await context.newPage();
  const app = await startApp(page, { model: 'evlux' });
  await page.getByText('Ready offline').waitFor();
  const stored = await page.evaluate(async () => {
    let bytes = 0;
    for (const name of await caches.keys())
      for (const response of await (await caches.open(name)).matchAll())
        bytes += (await response.blob()).size;
    return bytes;
  });
  expect.soft(report('Until Ready offline', stored / 1e6, 'MB')).toBeLessThanOrEqual(28);
  await app.openLab('Keep');
  await page.getByRole('button', { name: /^Pin/ }).first().click();
  const file = page.waitForEvent('download');
  await page
    .getByRole('button', { name: /case file/i })
    .first()
    .click();
  expect.soft(report('A case file', statSync(await (await file).path()).size / 1e6, 'MB')).toBeLessThan(1);

  const fresh = await browser.newPage();
  const asked = new Set();
  fresh.context().on('request', (request) => request.url().startsWith('http') && asked.add(request.url()));
  await (await startApp(fresh, { model: 'evlux' })).call('output');
  const lengths = await Promise.all(
    [...asked].map(async (url) =>
      (await fetch(url, { method: 'HEAD', headers: { 'accept-encoding': 'br' } })).headers.get(
        'content-length',
      ),
    ),
  );
  expect
    .soft(
      report(
        'Until the first restored picture',
        lengths.reduce((sum, each) => sum + Number(each), 0) / 1e6,
        'MB',
      ),
    )
    .toBeLessThan(7);
});
