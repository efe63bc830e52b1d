import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import { meanOf } from '../imaging/frame';
import { curveOf, levelHistogram } from '../imaging/mean-matching';
import { addModel, openEngine, settings } from '../testing/engine';
import { frame, moving } from '../testing/folder-files';
import { ANY_IMAGE, onnx } from '../testing/onnx-files';
import { seeRecording } from '../testing/see-files';
import { EPOCH_US, largestDifference } from '../testing/synthetic';
import { excerptOf } from './exports/excerpt';
import { voxelsOf } from './inspection';

const AREA = 64 * 48;
const sumOf = (values) => values.reduce((sum, value) => sum + value, 0);

async function totals(engine, changes, options) {
  const { channels, data } = await voxelsOf(engine, settings(changes), UNWATCHED, options);
  return Array.from({ length: channels }, (_, at) => sumOf(data.subarray(at * AREA, (at + 1) * AREA)));
}

async function addGraph(engine, graph, inputs, manifest) {
  const json = {
    formatVersion: 1,
    id: 'toy',
    name: 'Toy',
    provenance: { weights: 'user', description: '' },
    stages: [{ graph: 'toy.onnx', inputs, outputs: ['y'] }],
    output: 'y',
    recipe: { match: 'none' },
    ...manifest,
  };
  await addModel(engine, { 'model.json': JSON.stringify(json), 'toy.onnx': onnx(graph) });
}

describe('the anchored grid', () => {
  // Frames are 40 ms apart, and each is exposed for the 5 ms after its time.
  const { files, rows } = seeRecording('frame_event', { frames: 7 });
  const between = (from, to) => rows.flat().filter(([t]) => t >= EPOCH_US + from && t < EPOCH_US + to);
  const net = (from, to) => sumOf(between(from, to).map((row) => 2 * row[3] - 1));
  const INSTANT = 82_500;

  test("is placed by the frame's exposure, and sharpening can be switched off", async () => {
    const { engine, restore } = await openEngine(files);
    const sums = await totals(engine, { frame: 2 });
    expect(sums).toHaveLength(28);
    expect([0, 15, 16, 23, 26, 27].map((channel) => sums[channel])).toEqual([
      -net(40_000, INSTANT),
      net(INSTANT, 120_001),
      -net(80_000, INSTANT),
      net(INSTANT, 85_001),
      between(40_000, INSTANT).length,
      between(INSTANT, 120_001).length,
    ]);
    const off = { frame: 2, recipe: { sharpen: false } };
    expect(await totals(engine, off)).toEqual(sums.toSpliced(16, 10, ...Array(10).fill(0)));
    expect(await totals(engine, { frame: 2, useEvents: false })).toEqual(Array(28).fill(0));
    expect((await restore({ frame: 2 })).summary.sharpenedUs).toBe(5000);
    for (const changes of [off, { frame: 2, useEvents: false }, { frame: 2, model: 'gain' }])
      expect((await restore(changes)).summary.sharpenedUs).toBeUndefined();
  });

  test('follows a changed window and every ablation', async () => {
    const { engine } = await openEngine(files);
    const own = await totals(engine, { frame: 2 });
    expect(await totals(engine, { frame: 3, ablation: 'delayed' })).toEqual(own);
    expect(await totals(engine, { frame: 6, ablation: 'foreign' })).toEqual(own);
    const shuffled = await totals(engine, { frame: 2, ablation: 'shuffled' });
    expect(shuffled.slice(26)).toEqual(own.slice(26));
    expect(shuffled).not.toEqual(own);
    const events = { ...DEFAULT_SETTINGS.events, windowLength: 0.5 };
    expect((await totals(engine, { frame: 2, events })).slice(26)).toEqual([
      between(60_000, INSTANT).length,
      between(INSTANT, 100_001).length,
    ]);
  });

  test("is given under another model, and another rule's under it", async () => {
    const { engine } = await openEngine(files);
    const asked = (model, changes) => totals(engine, { frame: 2, model }, { changes });
    const own = await asked('evlux');
    expect(await asked('gain', { rule: 'anchored', bins: 16 })).toEqual(own.slice(0, 16));
    expect(await asked('evlux', { rule: 'sign', bins: 64 })).toEqual(await asked('see-net'));
    expect(await totals(engine, { frame: 2 }, { bin: 27 })).toEqual([own[27]]);
  });

  test('of synthesised events has an exposure of no length', async () => {
    const { engine, restore } = await openEngine(moving(['0.png', '1.png', '2.png']), { kind: 'sequence' });
    const sums = await totals(engine, { frame: 1 });
    const { input, summary } = await restore({ frame: 1 });
    expect(sums.slice(16, 26)).toEqual(Array(10).fill(0));
    expect(Math.min(sums[26], sums[27])).toBeGreaterThan(0);
    expect([sums[26] + sums[27], summary.sharpenedUs]).toEqual([input.summary.eventCount, undefined]);
  });

  test('is the same in an excerpt, even under an exposure that is longer than that', async () => {
    const { engine } = await openEngine(files, { exposure: 'set', exposureLength: '300' });
    const whole = await totals(engine, { frame: 1 });
    expect(whole[27]).toBe(between(42_500, 192_501).length);
    const { excerpt, excerptFrame } = await excerptOf(engine, settings({ frame: 1 }), UNWATCHED);
    await engine.open(2, { excerpt }, DEFAULT_SETTINGS, UNWATCHED);
    expect(await totals(engine, { frame: excerptFrame })).toEqual(whole);
  });
});

describe('neighbouring frames', () => {
  const NAMES = ['0.png', '1.png', '2.png', '3.png', '4.png'];
  const pass = (engine, value) =>
    addGraph(engine, { nodes: [['Identity', ['x'], 'y']] }, [{ name: 'x', value }], {
      frames: { before: 2, after: 1 },
      sizeMultiple: 7,
    });

  test.each([
    ['image-2', 'sequence', [0, 0, 0, 1, 2]],
    ['image+1', 'sequence', [1, 2, 3, 4, 4]],
    ['image+1', 'stills', [0, 1, 2, 3, 4]],
  ])('%s of %s is frames %j, in every view', async (value, kind, expected) => {
    const { engine, restore } = await openEngine(moving(NAMES), { kind });
    await pass(engine, value);
    for (const [at, source] of expected.entries()) {
      const { picture } = await restore({ model: 'toy', frame: at, recipe: { views: 8 } });
      expect(largestDifference(picture.rgba, (await engine.recording.frames.read(source)).rgba)).toBe(0);
    }
  });

  test('playback hands each frame to the back end once, and a move of B none', async () => {
    const { engine, restore } = await openEngine(moving(NAMES, 0.1), { kind: 'sequence' });
    for (const at of NAMES.keys()) await restore({ frame: at });
    await restore({ frame: 4, brightness: 0.7 });
    expect(engine.counters()).toMatchObject({
      imagesUploaded: 5,
      graphRuns: { 'statistics.onnx': 5, 'encode.onnx': 5, 'prompt.onnx': 6, 'decode.onnx': 6 },
    });
  });
});

test("the value `curve` is the whole frame's at B, in every tile", async () => {
  const { engine, restore } = await openEngine({ 'a.png': frame({ gain: 0.1 }) });
  const graph = {
    nodes: [['Mul', ['image', 'curve'], 'y']],
    inputs: { image: ANY_IMAGE, curve: [1, 3, 1, 1] },
  };
  await addGraph(engine, graph, ['image', 'curve'], { fixedSize: { width: 40, height: 32 } });
  for (const brightness of [0.3, 0.6]) {
    const { input, output, summary } = await restore({ model: 'toy', brightness });
    const [gain] = curveOf(levelHistogram(input.frame), brightness);
    const reds = input.frame.rgba.filter((_, index) => index % 4 === 0);
    expect([summary.fixedTiles, gain * meanOf(input.frame) > brightness]).toEqual([4, true]);
    const expected = Float32Array.from(reds, (red) => (gain * red) / 255);
    expect(largestDifference((await output.planes()).subarray(0, AREA), expected)).toBeLessThan(1e-5);
  }
});
