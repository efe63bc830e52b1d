import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { movingScene } from '../../src/testing/moving-scene';
import { filesOfScene } from '../../src/testing/scene-files';
import { seeRecording } from '../../src/testing/see-files';
import { largestDifference, paint, randomRows, scene } from '../../src/testing/synthetic';
import { expect, startApp, test } from '../support/app';
import { denseOf, expectAuthorsVoxels, expectZerosForDegenerateWindows } from '../support/voxel-checks';

const SMALL_PAIR = {
  'a.png': png(scene(45, 37, { gain: 0.1 })),
  'a.npy': npy(randomRows(3000, { width: 45, height: 37 })),
};

let gpu;
let cpu;

// One pair of pages for all, since a software adapter takes long to compile the network's shaders.
test.beforeAll(async ({ browser }) => {
  gpu = await startApp(await browser.newPage(), { backend: 'webgpu' });
  cpu = await startApp(await browser.newPage(), { backend: 'cpu' });
  expect([(await gpu.call('info')).backend, (await cpu.call('info')).backend]).toEqual(['webgpu', 'cpu']);
});

test.beforeEach(() => onBoth((app) => app.call('set', { model: 'gain', brightness: 0.4 })));

// A validation error of the device would be on screen.
test.afterEach(() => expect(gpu.alert).toBeHidden());

async function onBoth(action) {
  return [await action(gpu), await action(cpu)];
}

async function expectSamePanes() {
  expect(largestDifference(...(await onBoth((app) => app.pixels('Events'))))).toBe(0);
  const outputs = await onBoth(async (app) => (await app.call('output')).rgb);
  expect(largestDifference(...outputs)).toBeLessThanOrEqual(1);
  expect(largestDifference(await gpu.pixels('Output'), outputs[0])).toBe(0);
}

// The runtime is told to refuse any graph that would put an operator on the CPU.
test('the whole path, through the controls, agrees with the CPU path within 1 of 255', async () => {
  await expect(gpu.page.getByRole('contentinfo')).toContainText('WebGPU (');
  await onBoth((app) => app.open(SMALL_PAIR));
  await onBoth((app) => app.page.getByRole('combobox', { name: 'Model' }).selectOption('evlux'));
  for (const brightness of [0.15, 0.45, 0.8]) {
    await onBoth((app) => app.typeB(brightness));
    await onBoth((app) => app.call('info'));
    await expectSamePanes();
    await expect(gpu.readout('Achieved mean')).toHaveText(
      new RegExp(`^${brightness.toFixed(2)}|^${(brightness - 0.01).toFixed(2)}9`),
    );
  }
  const withEvents = await gpu.pixels('Output');
  await gpu.call('set', { useEvents: false });
  expect(largestDifference(await gpu.pixels('Output'), withEvents)).toBeGreaterThan(1);
  await gpu.call('set', { useEvents: true });
});

test('moving B runs the prompt and the decoder alone: no readback, upload, new buffer or pipeline', async () => {
  await gpu.open(SMALL_PAIR);
  await gpu.call('set', { model: 'evlux', brightness: 0.3 });
  await expect(gpu.readout('Achieved mean')).toHaveText(/^0\.(30|299)/);
  const [before, after] = await gpu.page.evaluate(async () => {
    await window.evlux.set({ brightness: 0.31 });
    const first = await window.evlux.counters();
    for (const brightness of [0.4, 0.5, 0.6]) await window.evlux.set({ brightness });
    return [first, await window.evlux.counters()];
  });
  const thrice = (graph) => ({ [graph]: before.graphRuns[graph] + 3 });
  expect(after).toEqual({
    ...before,
    dispatches: before.dispatches + 3 * 12,
    graphRuns: { ...before.graphRuns, ...thrice('prompt.onnx'), ...thrice('decode.onnx') },
  });
});

test('a new frame needs no new buffer or pipeline, no readback before its picture, and only its new events', async () => {
  const { files, rows } = seeRecording('frame_event', { frames: 7, size: { width: 45, height: 37 } });
  await onBoth((app) => app.open(files));
  await gpu.call('set', { frame: 2, model: 'evlux' });
  const step = (frame) =>
    gpu.page.evaluate(async (next) => {
      // Scores are read back when the settings rest, which here they never do before the picture.
      await window.evlux.metrics();
      await new Promise((resolve) => setTimeout(resolve, 100));
      const before = await window.evlux.counters();
      await window.evlux.set({ frame: next });
      const after = await window.evlux.counters();
      const names = ['buffersCreated', 'pipelinesCreated', 'readbacks', 'eventsUploaded', 'imagesUploaded'];
      return Object.fromEntries(names.map((name) => [name, after[name] - before[name]]));
    }, frame);
  await step(3);
  await step(4);
  const idle = { buffersCreated: 0, pipelinesCreated: 0, readbacks: 0, imagesUploaded: 1 };
  expect(await step(5)).toEqual({ ...idle, eventsUploaded: rows[5].length });
  expect(await step(4)).toEqual({ ...idle, eventsUploaded: rows[3].length });
  await cpu.call('set', { frame: 4, model: 'evlux' });
  await expectSamePanes();
  await expectSameVoxels();
});

test("voxels equal the SEE authors' in every cell", () => expectAuthorsVoxels(gpu));

test('no events, one event or one instant give zeros', async () => {
  await gpu.open(SMALL_PAIR);
  await gpu.call('set', { model: 'evlux' });
  await expectZerosForDegenerateWindows(gpu);
});

async function expectSameVoxels() {
  for (const [spec, tolerance] of [
    [{ rule: 'sign', bins: 64 }, 0],
    [{ rule: 'anchored', bins: 6, counts: true, exposure: undefined }, 0],
    [{ rule: 'anchored', bins: 16, exposure: { bins: 8, thresholds: [0.15, 0.35] } }, 1e-5],
    [{ rule: 'sum', bins: 7, scale: 0.25 }, 0],
    [{ rule: 'bilinear', bins: 5 }, 1e-3],
  ]) {
    const grids = await onBoth((app) => app.sparseVoxels(spec));
    expect(grids[0].cells.length).toBeGreaterThan(100);
    expect(largestDifference(...grids.map(denseOf)), JSON.stringify(spec)).toBeLessThanOrEqual(tolerance);
  }
}

test('every voxel rule matches its twin, on 16-digit times', async () => {
  await onBoth((app) => app.open(seeRecording('frame_event', { frames: 3 }).files));
  await onBoth((app) => app.call('set', { frame: 1 }));
  await expectSameVoxels();
});

test('synthesis matches its twin, uploads no events, and holds at both ends of a sequence', async () => {
  const { eventsUploaded } = await gpu.call('counters');
  const frames = Object.fromEntries(
    [0, 1, 2].map((shift) => [`${shift}.png`, png(scene(61, 47, { shift }))]),
  );
  await onBoth((app) => app.open(frames));
  for (const frame of [0, 1, 2]) {
    await onBoth((app) => app.call('set', { frame }));
    await expectSameVoxels();
    await expectSamePanes();
  }
  expect(await gpu.call('counters')).toMatchObject({ eventsUploaded });
});

test('the simulator gives the same events as its twin', async () => {
  await onBoth((app) => app.open({ 'a.png': png(scene(41, 33)) }));
  for (const options of [
    { bayer: true },
    { bayer: false, motion: 10, pos_thres: 0.1, sigma_thres: 0.1, leak_rate_hz: 5 },
  ]) {
    await onBoth((app) => app.call('degrade', options));
    const [onGpu, onCpu] = await onBoth((app) => app.call('events'));
    expect(onCpu.t.length).toBeGreaterThan(5000);
    for (const name of ['t', 'x', 'y', 'p'])
      expect(largestDifference(onGpu[name], onCpu[name]), name).toBe(0);
  }
});

test('the filters match their twins, and a move of B only matches again', async () => {
  const moving = movingScene();
  const files = filesOfScene(moving);
  const events = { 'a.npy': files['events.npy'] };
  for (const [model, opened, frame] of [
    ['edi', { ...events, 'a.png': png(moving.blurred) }, 0],
    ['complementary', files, 5],
    ['complementary', events, 1],
  ]) {
    await onBoth((app) => app.open(opened));
    for (const useEvents of [false, true]) {
      await onBoth((app) => app.call('set', { model, frame, useEvents }));
      await expectSamePanes();
    }
    const { filterRuns, eventsUploaded, buffersInUse } = await gpu.call('counters');
    await gpu.call('set', { brightness: 0.6 });
    await gpu.call('set', { brightness: 0.4 });
    expect(await gpu.call('counters')).toMatchObject({ filterRuns, eventsUploaded, buffersInUse });
  }
  await onBoth((app) => app.open(SMALL_PAIR));
});

test('mean matching matches its twin, where a gain or a lift has to help too', async () => {
  for (const frame of [scene(50, 30), paint(50, 30, (x) => Array(3).fill(x < 25 ? 0 : 255))]) {
    await onBoth((app) => app.open({ 'a.png': png(frame) }));
    for (const model of ['gain', 'gamma']) {
      for (const brightness of [0.1, 0.8]) {
        await onBoth((app) => app.call('set', { model, brightness }));
        await expectSamePanes();
      }
    }
  }
});

test('voxels of a frame too large for one buffer match, tile by tile', async () => {
  const rows = randomRows(20_000, { width: 900, height: 600 });
  await onBoth((app) => app.open({ 'a.png': png(scene(900, 600)), 'a.npy': npy(rows) }));
  const grids = await onBoth((app) => app.sparseVoxels({ bins: 3, rule: 'sum' }));
  expect(grids[0].cells.length).toBeGreaterThan(19_000);
  expect(largestDifference(...grids.map(denseOf))).toBe(0);
});

test('a software adapter is passed over unless it is asked for', async ({ page }) => {
  test.skip(Boolean(process.env.EVLUX_REAL_GPU), 'the adapter is a real one');
  await startApp(page);
  await expect(page.getByRole('contentinfo')).toContainText('CPU (WebGPU is software-only here)');
});
