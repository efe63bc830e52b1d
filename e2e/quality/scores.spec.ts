import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { mergeEvents } from '../../src/events/events';
import { simulate } from '../../src/events/simulation';
import { expose } from '../../src/imaging/exposure';
import { sameSize } from '../../src/imaging/frame';
import { npyFile } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { paint, seededRandom } from '../../src/testing/synthetic';
import { dataPath, expect, PAPER_SYSTEMS, test, writeFiles } from '../support/app';

const DARKENED = [0.05, 0.01, 0.003];
const MILDLY_DARKENED = 0.125;
const INTERVAL_US = 40_000;
const TEST_SENSOR = {
  pos_thres: 0.25,
  neg_thres: 0.25,
  sigma_thres: 0.025,
  // 0.25 noise events a pixel over the two intervals.
  shot_noise_rate_hz: 0.25 / ((2 * INTERVAL_US) / 1e6),
  leak_rate_hz: 0,
  bayer: true,
};

test.describe.configure({ timeout: 900_000 });

/** The mean scores over a folder's frames, each given the mean of its reference as B. */
async function scoreFolder(app, folder, count, settings = {}) {
  await app.call('set', { model: 'gain' });
  await app.pick(folder);
  expect((await app.call('info')).frames).toBe(count);
  const total = { psnr: 0, ssim: 0 };
  for (let frame = 0; frame < count; frame++) {
    await app.call('set', { model: 'evlux', useEvents: true, brightness: 'reference', frame, ...settings });
    const { psnr, ssim } = await app.call('metrics');
    total.psnr += psnr / count;
    total.ssim += ssim / count;
  }
  return total;
}

function print(label, { psnr, ssim }) {
  console.log(`    ${label.padEnd(52)} ${psnr.toFixed(2)} dB / ${ssim.toFixed(3)}`);
}

async function scoreAllModels(app, label, folder, count) {
  const scores = {};
  for (const model of ['evlux', 'gain', 'gamma']) {
    scores[model] = await scoreFolder(app, folder, count, { model });
    print(`${label}, ${model}`, scores[model]);
  }
  return scores;
}

/** A straight shift of 2 to 8 pixels across the window, with the frame in the middle. */
function testEvents(photo, seed) {
  const random = seededRandom(seed);
  let half = { x: 0, y: 0 };
  while (Math.hypot(half.x, half.y) < 1 || Math.hypot(half.x, half.y) > 4)
    half = { x: random(9) - 4, y: random(9) - 4 };
  const offsets = [{ x: -half.x, y: -half.y }, { x: 0, y: 0 }, half];
  let memory;
  const { t, x, y, p } = mergeEvents(
    [0, 1].map((index) => {
      const range = { from: index * INTERVAL_US, to: (index + 1) * INTERVAL_US };
      const interval = {
        index,
        range,
        memory,
        before: photo,
        after: photo,
        offsetBefore: offsets[index],
        offsetAfter: offsets[index + 1],
      };
      const simulated = simulate(interval, { ...TEST_SENSOR, dvs_emulator_seed: seed });
      memory = simulated.memory;
      return simulated.events;
    }),
  );
  const columns = [t, x, y, p].map((values) => new Uint8Array(Int32Array.from(values).buffer));
  return npyFile("'<i4'", [t.length, 4], columns, true);
}

let kodak;

async function loadKodak(app) {
  await app.pick(dataPath('images/photos/kodak24'));
  const photos = [];
  for (let frame = 0; frame < 24; frame++) {
    await app.call('set', { frame });
    const { width, height } = await app.call('info');
    const rgb = await app.pixels('Input');
    photos.push(paint(width, height, (x, y) => rgb.subarray(3 * (y * width + x), 3 * (y * width + x + 1))));
  }
  return photos.map((photo, index) => ({ photo, reference: png(photo), events: testEvents(photo, index) }));
}

/** Darkens every photo by the light gain. Gives a writer of folders with events of one's choice. */
function darkenKodak(lightGain) {
  const inputs = kodak.map(({ photo }, index) =>
    png(expose(photo, { stops: Math.log2(lightGain), noise: 1 }, 1000 + index)),
  );
  return (eventsOf) =>
    writeFiles(
      'kodak',
      Object.fromEntries(
        kodak.flatMap(({ reference }, index) => [
          [`low/${index}.png`, inputs[index]],
          [`low/${index}.npy`, eventsOf(index)],
          [`high/${index}.png`, reference],
        ]),
      ),
    );
}

const ownEvents = (index) => kodak[index].events;
const otherEvents = (index) =>
  [...kodak.slice(index + 1), ...kodak].find(({ photo }) => sameSize(photo, kodak[index].photo)).events;

test('the default model is at most 3 MB', () => {
  const sizes = readdirSync('models/evlux')
    .filter((name) => name.endsWith('.onnx'))
    .map((name) => statSync(join('models/evlux', name)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(3e6);
});

test('LOL eval15: at least 26.5 dB and 0.85', async ({ baseline: app }) => {
  const { evlux, gain, gamma } = await scoreAllModels(
    app,
    'LOL eval15',
    dataPath('images/pairs-test/lol-eval15'),
    15,
  );
  // Known from an independent implementation, so these check the measuring itself.
  expect([gain.psnr, gamma.psnr]).toEqual([expect.closeTo(18.55, 1), expect.closeTo(19.44, 1)]);
  expect(evlux.psnr).toBeGreaterThanOrEqual(26.5);
  expect(evlux.ssim).toBeGreaterThanOrEqual(0.85);
});

for (const model of PAPER_SYSTEMS) {
  test(`LOL eval15: ${model} scores in the browser what the table says`, { tag: '@report' }, async ({
    baseline: app,
  }) => {
    const scores = await scoreFolder(app, dataPath('images/pairs-test/lol-eval15'), 15, { model });
    print(`LOL eval15, ${model}`, scores);
    const { psnr, ssim } = JSON.parse(readFileSync(`models/${model}/scores.json`, 'utf8')).scores[
      'real dark'
    ];
    expect(scores).toEqual({ psnr: expect.closeTo(psnr, 1), ssim: expect.closeTo(ssim, 2) });
  });
}

test('Empa: at least 23 dB', { tag: '@report' }, async ({ baseline: app }) => {
  const root = dataPath('images/over-test/empa');
  const pairs = readdirSync(root, { recursive: true }).filter((path) => /over\d\.jpg$/.test(path));
  const files = pairs.flatMap((path, index) => [
    [`input/${index}.jpg`, readFileSync(join(root, path))],
    [`gt/${index}.jpg`, readFileSync(join(root, path, '../ref.jpg'))],
  ]);
  const { evlux } = await scoreAllModels(app, 'Empa', writeFiles('empa', Object.fromEntries(files)), 31);
  expect(evlux.psnr).toBeGreaterThanOrEqual(23);
});

/** Scores each of the conditions, which are a label, a choice of events and settings, over the light gains. */
async function scoreDarkened(app, conditions) {
  kodak ??= await loadKodak(app);
  const means = conditions.map(() => ({ psnr: 0, ssim: 0 }));
  for (const lightGain of DARKENED) {
    const folderWith = darkenKodak(lightGain);
    for (const [index, [, eventsOf, settings]] of conditions.entries()) {
      const scores = await scoreFolder(app, folderWith(eventsOf), 24, settings);
      for (const name of ['psnr', 'ssim']) means[index][name] += scores[name] / DARKENED.length;
    }
  }
  for (const [index, [label]] of conditions.entries()) print(`Darkened Kodak24, ${label}`, means[index]);
  return means;
}

test("darkened Kodak24: a scene's own events give at least 2 dB over another scene's", {
  tag: '@report',
}, async ({ baseline: app }) => {
  const [own, other] = await scoreDarkened(app, [
    ['own events', ownEvents],
    ["another scene's events", otherEvents],
  ]);
  expect(own.psnr - other.psnr).toBeGreaterThanOrEqual(2);
});

test('darkened Kodak24: without events it still beats gain', { tag: '@report' }, async ({
  baseline: app,
}) => {
  const [none, gain] = await scoreDarkened(app, [
    ['no events', ownEvents, { useEvents: false }],
    ['gain', ownEvents, { model: 'gain' }],
  ]);
  expect(none.psnr).toBeGreaterThan(gain.psnr);
});

test('mildly darkened Kodak24: no worse than gain, with events or without', { tag: '@report' }, async ({
  baseline: app,
}) => {
  kodak ??= await loadKodak(app);
  const folder = darkenKodak(MILDLY_DARKENED)(ownEvents);
  const { evlux, gain } = await scoreAllModels(app, 'Mildly darkened Kodak24', folder, 24);
  const withoutEvents = await scoreFolder(app, folder, 24, { useEvents: false });
  print('Mildly darkened Kodak24, no events', withoutEvents);
  expect(Math.min(evlux.psnr, withoutEvents.psnr)).toBeGreaterThanOrEqual(gain.psnr);
});

test('a well-exposed photo at its own mean comes back at 35 dB or better', { tag: '@report' }, async ({
  baseline: app,
}) => {
  kodak ??= await loadKodak(app);
  const files = kodak.flatMap(({ reference }, index) =>
    ['low', 'high'].map((side) => [`${side}/${index}.png`, reference]),
  );
  await app.pick(writeFiles('unchanged', Object.fromEntries(files)));
  const scores = [];
  for (let frame = 0; frame < 24; frame++) {
    await app.call('set', { model: 'evlux', brightness: 'reference', frame });
    scores.push(await app.call('metrics'));
  }
  const [worst] = scores.sort((a, b) => a.psnr - b.psnr);
  print('Kodak24 at its own mean, the worst photo', worst);
  expect(worst.psnr).toBeGreaterThanOrEqual(35);
});
