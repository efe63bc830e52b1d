import { rmSync } from 'node:fs';
import { join } from 'node:path';
import h5wasm from 'h5wasm/node';
import { aedat4 } from '../../src/testing/aedat-files';
import { column } from '../../src/testing/array-files';
import { bag } from '../../src/testing/bag-files';
import { EVENT_WRITERS } from '../../src/testing/event-writers';
import { randomRows } from '../../src/testing/synthetic';
import { expect, startApp, test, writeFiles } from '../support/app';
import { writeLargeAedat4, writeLargeEvt3 } from './large-files';
import { withPeakMemory } from './memory';

test.describe.configure({ timeout: 1_800_000 });

/** Opens the file through a plain input, so that the page holds a handle and not the bytes. */
async function timeOpening(page, path) {
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('input'), { type: 'file', id: 'bench' })),
  );
  await page.locator('#bench').setInputFiles(path);
  return page.evaluate(async () => {
    const input = document.querySelector('#bench');
    input.remove();
    // The longest gap between timers is the longest that the page went without answering.
    let [tick, longestPauseMs] = [performance.now(), 0];
    const timer = setInterval(() => {
      longestPauseMs = Math.max(longestPauseMs, performance.now() - tick);
      tick = performance.now();
    }, 4);
    let began;
    const openings = [];
    while (openings.length < 3) {
      began = performance.now();
      await window.evlux.open([...input.files]);
      openings.push(performance.now() - began);
    }
    const firstPictureMs = openings.sort((a, b) => a - b)[1];
    let recording = await window.evlux.recording();
    while (recording.indexed !== undefined) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      recording = await window.evlux.recording();
    }
    const indexMs = performance.now() - began;
    const seeks = [];
    for (let step = 1; step <= 11; step++) {
      const seekBegan = performance.now();
      await window.evlux.set({ frame: Math.floor(((step * 0.618) % 1) * recording.positions) });
      seeks.push(performance.now() - seekBegan);
    }
    clearInterval(timer);
    return {
      firstPictureMs,
      indexMs,
      seekMs: seeks.sort((a, b) => a - b)[5],
      longestPauseMs,
      events: recording.census.count,
    };
  });
}

/** In a browser of its own. */
async function measure(browserType, launchOptions, baseURL, path) {
  const browser = await browserType.launch(launchOptions);
  const page = await browser.newPage({ baseURL });
  await startApp(page);
  const { result: times, peakMiB } = await withPeakMemory(browser, () => timeOpening(page, path));
  await browser.close();
  return { ...times, peakMiB };
}

for (const [format, write] of [
  ['AEDAT 4', writeLargeAedat4],
  ['EVT 3.0', writeLargeEvt3],
]) {
  test(`${String(format)}: ten times the file costs little more`, async ({
    playwright,
    launchOptions,
    baseURL,
  }) => {
    const path = join(writeFiles('large', { file: '' }), 'file');
    const results = {};
    for (const megabytes of [200, 2000]) {
      write(path, megabytes * 1e6);
      const figures = await measure(playwright.chromium, launchOptions, baseURL, path);
      results[megabytes] = Object.fromEntries(
        Object.entries(figures).map(([name, value]) => [name, Math.round(value)]),
      );
    }
    rmSync(path);
    console.table(results);
    const ratio = (name) => results[2000][name] / results[200][name];
    expect.soft(ratio('firstPictureMs')).toBeLessThanOrEqual(2);
    expect.soft(ratio('seekMs')).toBeLessThanOrEqual(2);
    expect.soft(ratio('peakMiB')).toBeLessThanOrEqual(1.5);
  });
}

async function writeHdf5(path, rows) {
  await h5wasm.ready;
  const file = new h5wasm.File(path, 'w');
  for (const [index, [name, type]] of Object.entries({
    t: Uint32Array,
    x: Uint16Array,
    y: Uint16Array,
    p: Uint8Array,
  }).entries()) {
    file.create_dataset({ name, data: type.from(column(rows, index)), chunks: [2 ** 15], compression: 4 });
  }
  file.close();
}

test('events a second, by format', async ({ baseline: { page } }) => {
  const rows = randomRows(500_000, { gap: 3 });
  const path = join(writeFiles('formats', { file: '' }), 'file');
  // The tests' own packets are tiny; these are of the sizes that cameras write.
  const realistic = {
    ...EVENT_WRITERS,
    'AEDAT 4': (all) => aedat4(all, { perPacket: 10_000 }),
    'AEDAT 4, LZ4': (all) => aedat4(all, { perPacket: 10_000, isCompressed: true }),
    'AEDAT 4, LZ4 packets of ten': (all) => aedat4(all, { perPacket: 10, isCompressed: true }),
    'ROS bag': (all) => bag(all, { perMessage: 30_000 }),
    'ROS bag, LZ4': (all) => bag(all, { perMessage: 30_000, compression: 'lz4' }),
  };
  const writers = Object.entries(realistic).map(([format, write]) => [
    format,
    () => writeFiles('formats', { file: write(rows) }),
  ]);
  const results = {};
  for (const [format, write] of [...writers, ['HDF5, gzip', () => writeHdf5(path, rows)]]) {
    await write();
    const { events, indexMs } = await timeOpening(page, path);
    expect(events).toBe(rows.length);
    results[format] = { 'million events a second': Number((events / 1000 / indexMs).toFixed(1)) };
  }
  console.table(results);
});
