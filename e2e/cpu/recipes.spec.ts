import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { ANY_IMAGE } from '../../src/testing/onnx-files';
import { EPOCH_US, largestDifference, paint, randomRows, scene } from '../../src/testing/synthetic';
import { BUILT_IN_MODELS, expect, meanOf, PAPER_SYSTEMS, test } from '../support/app';
import { expectTrainersColourGrid, LOPSIDED_MODEL, modelFiles } from '../support/systems';

const [WIDTH, HEIGHT] = [37, 29];
const PAIR = {
  'a.png': png(scene(WIDTH, HEIGHT, { gain: 0.1 })),
  'a.npy': npy(randomRows(2000, { width: WIDTH, height: HEIGHT })),
};
const raw = async (app) => (await app.call('rawOutput')).data;

/** Frame i is flat at 10 (i + 1), and is followed by counts[i] events. */
function quietSequence(counts) {
  const files = {};
  for (let frame = 0; frame <= counts.length; frame++) {
    const time = EPOCH_US + 40_000 * frame;
    files[`frame_event/${time}.png`] = png(paint(16, 16, () => Array(3).fill(10 * (frame + 1))));
    const rows = randomRows(counts[frame] ?? 0, { width: 16, height: 16, start: time, gap: 12, seed: frame });
    if (frame < counts.length) files[`frame_event/${time}_${time + 40_000}.npy`] = npy(rows);
  }
  return files;
}

test('the eight systems load on demand, follow B, use their events and show their passes', async ({
  baseline: app,
  page,
}) => {
  const downloads = [];
  page.context().on('request', (request) => downloads.push(request.url()));
  await app.open(PAIR);
  expect((await app.call('info')).models).toEqual(BUILT_IN_MODELS);
  const facts = [
    '2 rounds',
    '1 pass',
    '16 passes (2 stages × 8 views)',
    'mean matched',
    '4 passes (4 views) · mean shifted',
    '6 Euler steps',
    'low model',
    'mean matched',
  ];
  for (const [index, model] of PAPER_SYSTEMS.entries()) {
    downloads.length = 0;
    await app.call('set', { model, brightness: 0.3, useEvents: false });
    expect(downloads.filter((url) => url.includes('/models/')).length, model).toBeGreaterThan(0);
    await expect(app.pane('Output')).toContainText(facts[index]);
    const without = (await app.call('output')).rgb;
    expect(meanOf(without), model).toBeCloseTo(0.3, 2);
    await app.call('set', { useEvents: true });
    expect(largestDifference((await app.call('output')).rgb, without) > 0, model).toBe(model !== 'llve-seg');
  }
  await expect(app.pane('Events')).toContainText('runs with an empty grid');
});

test("LLVE-SEG's grid is the trainer's, and the pane shows raw events, restored events and the mask", async ({
  baseline: app,
}) => {
  await expectTrainersColourGrid(app);
  await expect(app.pane('Events')).toContainText('5 frames, threshold 2');
  const rawEvents = await app.pixels('Events');
  await app.button('Restored events').click();
  await expect.poll(async () => meanOf(await app.pixels('Events'))).toBeGreaterThan(0.01);
  await expect.poll(async () => largestDifference(await app.pixels('Events'), rawEvents)).toBeGreaterThan(0);
  await app.button('Motion mask').click();
  await expect
    .poll(async () => [...new Set(await app.pixels('Events'))].sort((a, b) => a - b))
    .toEqual([0, 190, 255]);
  await app.button('Raw events').click();
  expect(await app.pixels('Events')).toEqual(rawEvents);
});

test('1, 4 and 8 views equal a plain reference', async ({ baseline: app }) => {
  await app.open({ ...LOPSIDED_MODEL, ...PAIR });
  const [image, { data: events }] = [await app.pixels('Input'), await app.call('voxels')];
  // Where "right" and "below" point in the frame itself, under each view.
  const directions = [
    [1, 0, 0, 1],
    [-1, 0, 0, 1],
    [1, 0, 0, -1],
    [-1, 0, 0, -1],
    [0, 1, 1, 0],
    [0, 1, -1, 0],
    [0, -1, 1, 0],
    [0, -1, -1, 0],
  ];
  const mirrored = (place, length) => (place < 0 ? 1 : place < length ? place : length - 2);
  for (const views of [1, 4, 8]) {
    const expected = Float32Array.from({ length: 3 * WIDTH * HEIGHT }, (_, i) => {
      const [x, y, colour] = [i % WIDTH, Math.floor(i / WIDTH) % HEIGHT, Math.floor(i / WIDTH / HEIGHT)];
      const values = directions.slice(0, views).map(([rightX, rightY, belowX, belowY]) => {
        const pixel =
          image[3 * (mirrored(y + rightY, HEIGHT) * WIDTH + mirrored(x + rightX, WIDTH)) + colour];
        const [u, v] = [x + belowX, y + belowY];
        return pixel / 255 + (u >= 0 && v >= 0 && u < WIDTH && v < HEIGHT ? 0.1 * events[v * WIDTH + u] : 0);
      });
      return values.reduce((sum, value) => sum + value) / views;
    });
    await app.call('set', { views });
    expect(largestDifference(await raw(app), expected), `${views} views`).toBeLessThan(1e-6);
  }
});

test('frames are averaged below 3200 events, as far as they exist, and never among stills', async ({
  baseline: app,
}) => {
  await app.open(quietSequence([5, 5, 5, 5, 3199, 3200, 5, 5, 5]));
  const levelAt = async (frame, rest) => {
    await app.call('set', { frame, match: 'none', temporal: true, ...rest });
    return (await app.call('output')).rgb[0];
  };
  expect([await levelAt(0), await levelAt(1), await levelAt(8), await levelAt(9)]).toEqual([25, 30, 80, 85]);

  for (const [frame, frames] of [
    [4, [1, 2, 3, 4, 5, 6, 7]],
    [5, [5]],
    [0, [0, 1, 2, 3]],
  ]) {
    for (const useEvents of [true, false]) {
      const singles = [];
      for (const each of frames) {
        await app.call('set', {
          model: 'event-scam',
          brightness: 0.5,
          frame: each,
          temporal: false,
          useEvents,
        });
        singles.push(await raw(app));
      }
      await app.call('set', { frame, temporal: null });
      const mean = singles[0].map(
        (_, i) => singles.reduce((sum, single) => sum + single[i], 0) / frames.length,
      );
      expect(largestDifference(await raw(app), mean), `frames ${frames.join()}`).toBeLessThan(1e-6);
      await expect(app.pane('Output')).toContainText(
        frames.length > 1 ? `${frames.length} passes (${frames.length} frames)` : '1 pass',
      );
    }
  }

  await app.open(quietSequence([5, 3200]));
  expect(await levelAt(2, { model: 'gain' }), 'the last frame goes by the interval before it').toBe(30);
  await app.call('correct', 'kind', 'stills');
  expect(await levelAt(0)).toBe(10);
});

test('steps can be changed and stepped through, and a choice of network pinned', async ({
  baseline: app,
  page,
}) => {
  const inputs = { image: ANY_IMAGE, time: [1, 1, 1, 1], timeStep: [1, 1, 1, 1] };
  const nodes = [
    ['Mul', ['time', 'timeStep'], 'rise'],
    ['Add', ['image', 'rise'], 'y'],
  ];
  const stage = {
    graph: 'mine.onnx',
    repeat: 6,
    inputs: Object.keys(inputs),
    outputs: [{ name: 'y', value: 'image' }],
  };
  await app.open({
    ...modelFiles({ inputs, nodes }, { stages: [stage], output: 'image' }),
    'a.png': png(paint(4, 4, () => [0, 0, 0])),
  });
  for (const [changes, value] of [
    [{}, 15 / 36],
    [{ stopAfter: 3 }, 3 / 36],
    [{ stopAfter: 0 }, 0],
    [{ steps: 4, stopAfter: null }, 6 / 16],
  ]) {
    await app.call('set', changes);
    expect((await raw(app))[0]).toBeCloseTo(value, 6);
  }

  await app.open(PAIR);
  await app.call('set', { model: 'refm', brightness: 0.4 });
  const finished = await raw(app);
  await app.button('Models').click();
  await page.getByRole('slider', { name: 'Show the result after step' }).fill('2');
  await expect(app.pane('Output')).toContainText('2 of 6 Euler steps');
  expect(largestDifference(await raw(app), finished)).toBeGreaterThan(0.001);

  await app.call('set', { model: 'see-splitnet', brightness: 0.02 });
  await expect(app.pane('Output')).toContainText('high model');
  const before = (await app.call('counters')).graphRuns;
  await page.getByLabel('Network', { exact: true }).selectOption('brightening');
  await expect(app.pane('Output')).toContainText('low model, pinned');
  expect([before['low-decode.onnx'], (await app.call('counters')).graphRuns['low-decode.onnx']]).toEqual([
    undefined,
    4,
  ]);
});

test('a moving slider shows a preview, and the recipe is finished when it rests', async ({
  baseline: app,
  page,
}) => {
  await app.open({ ...LOPSIDED_MODEL, ...PAIR });
  await app.call('set', { views: 8, match: 'gain', brightness: 0.3 });
  await app.pane('Output').evaluate((pane) => {
    window.seen = [];
    new MutationObserver(() => window.seen.push(pane.textContent)).observe(pane, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  const brightness = await app.drag(0.7, 0.2);
  await expect(app.pane('Output')).toContainText(`B ${brightness.toFixed(3)} · 8 passes`);
  await expect(app.pane('Output')).not.toContainText('Preview');
  const seen = await page.evaluate(() => window.seen);
  expect(seen.filter((text) => text.includes('Preview')).length).toBeGreaterThan(0);
  const shown = await app.pixels('Output');
  await app.call('set', { brightness });
  expect(largestDifference(shown, (await app.call('output')).rgb)).toBe(0);
});

test('a stored model whose id has become a built-in one opens under a new id', async ({
  baseline: app,
  page,
}) => {
  await app.open({ ...LOPSIDED_MODEL, ...PAIR });
  await page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await result(indexedDB.open('evlux')))
      .transaction('models', 'readwrite')
      .objectStore('models');
    const record = await result(store.get('mine'));
    store.delete('mine');
    await result(store.put({ ...record, id: 'refm', manifest: { ...record.manifest, id: 'refm' } }));
  });
  await page.reload();
  expect((await app.call('info')).models).toEqual([...BUILT_IN_MODELS, 'refm-yours']);
  await app.call('set', { model: 'refm-yours' });
  await expect(app.pane('Output')).toContainText('Mine, your weights');
  await app.call('removeModel', 'refm-yours');
  await page.reload();
  expect((await app.call('info')).models).toEqual(BUILT_IN_MODELS);
});
