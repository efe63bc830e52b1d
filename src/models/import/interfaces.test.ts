import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../contract/task';
import { DEFAULT_VIEW } from '../../contract/view-settings';
import { eventMap } from '../../engine/inspection';
import { planesOf, wholeOf } from '../../imaging/frame';
import { npy } from '../../testing/array-files';
import { addModel, blobsOf, openEngine, settings } from '../../testing/engine';
import { frame, moving } from '../../testing/folder-files';
import { ANY_IMAGE, onnx } from '../../testing/onnx-files';
import { seeRecording } from '../../testing/see-files';
import { DATA, hasData } from '../../testing/shared-data';
import { largestDifference, randomRows } from '../../testing/synthetic';
import {
  CHANNELS_LAST,
  COLOURS_THEN_TIME,
  TIME_THEN_COLOURS,
  TWO_PICTURES,
} from '../../testing/video-graphs';

const AREA = 64 * 48;
const planesOfFrame = (picture) => planesOf(picture, wholeOf(picture));
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const clip = () => openEngine(moving(['0.png', '1.png', '2.png']), { kind: 'sequence' });

test.each([
  ['channels last', CHANNELS_LAST, [1, 0.5, 0]],
  ['time before the colours', TIME_THEN_COLOURS, [0.5, 0.5, 0.5]],
  ['time after the colours', COLOURS_THEN_TIME, [0.5, 0.5, 0.5]],
])('a graph with %s gives its own frame back', async (_, graph, factors) => {
  const { engine, restore } = await clip();
  const { id } = await addModel(engine, { 'a.onnx': graph });
  const { input, output } = await restore({ model: id, frame: 1, recipe: { views: 8 } });
  const expected = planesOfFrame(input.frame).map((value, i) => value * factors[Math.floor(i / AREA)]);
  expect(largestDifference(await output.planes(), expected)).toBeLessThan(1e-6);
});

test('an exposure comes in the unit that the form names', async () => {
  const { engine, restore } = await openEngine(seeRecording('frame_event', { frames: 3 }).files);
  const inputs = { x: ANY_IMAGE, exposure_time: [1, 1] };
  const files = { 'a.onnx': onnx({ inputs, nodes: [['Add', ['x', 'exposure_time'], 'y']] }) };
  const ids = [];
  for (const [exposureUnit, expected] of Object.entries({ ms: 5, s: 0.005, interval: 0.125 })) {
    ids.push((await addModel(engine, files, { exposureUnit })).id);
    const { input, output } = await restore({ model: ids.at(-1), frame: 1 });
    expect((await output.planes())[0] - input.frame.rgba[0] / 255).toBeCloseTo(expected, 5);
  }
  expect(ids).toEqual(['a', 'a-2', 'a-3']);
});

test('of several pictures none is taken unasked, each is previewed, and the others can be shown', async () => {
  const { engine, restore } = await openEngine({ 'a.png': frame({ gain: 0.3 }) });
  const files = { 'a.onnx': TWO_PICTURES };
  await expect(addModel(engine, files)).rejects.toThrow(
    'several image outputs: illumination, enhanced. Choose',
  );
  await expect(addModel(engine, files, { output: 'y' })).rejects.toThrow('has no output "y"');
  await expect(addModel(engine, files, { ouput: 'y' })).rejects.toThrow('no field "ouput"');
  const { id, draft } = await addModel(engine, files, { output: 'enhanced', match: 'none' });
  const { input, picture } = await restore({ model: id });
  expect(draft.pictures.map(({ name }) => name)).toEqual(['illumination', 'enhanced']);
  expect(largestDifference(draft.pictures[1].preview.rgba, picture.rgba)).toBe(0);
  expect(picture.rgba[0]).toBe(Math.round(Math.sqrt(255 * input.frame.rgba[0])));
  const shown = await eventMap(
    engine,
    settings({ model: id }),
    { ...DEFAULT_VIEW, events: 'shown' },
    UNWATCHED,
  );
  expect(largestDifference(shown.frame.rgba, draft.pictures[0].preview.rgba)).toBe(0);
});

test('a model of events alone, with a grey output, needs no frames', async () => {
  const { engine, restore } = await openEngine({ 'a.npy': npy([[1000, 63, 47, 1], ...randomRows(3000)]) });
  const graph = onnx({
    inputs: { events: [1, 5, 'height', 'width'] },
    output: [1, 1, 'height', 'width'],
    weights: { ones: { shape: [1, 5, 1, 1], values: Array(5).fill(1) } },
    nodes: [['Conv', ['events', 'ones'], 'y']],
  });
  const { id } = await addModel(engine, { 'a.onnx': graph });
  expect([id, 'evlux'].map((each) => engine.library.summary(each).needsFrames)).toEqual([false, true]);
  const planes = await (await restore({ model: id, frame: 1 })).output.planes();
  const net = await eventMap(engine, settings({ model: id, frame: 1 }), DEFAULT_VIEW, UNWATCHED);
  expect(Math.max(...net.values)).toBeGreaterThan(1);
  for (const colour of [0, 1, 2])
    expect(largestDifference(planes.subarray(colour * AREA, (colour + 1) * AREA), net.values)).toBeLessThan(
      1e-5,
    );
});

test('a model of 0.4.1 may go on calling a value of its own `curve`', async () => {
  const { engine, restore } = await openEngine({ 'a.png': frame() });
  const manifest = {
    formatVersion: 1,
    id: 'old',
    name: 'Old',
    provenance: { weights: 'user', description: '' },
    stages: [
      {
        graph: 'a.onnx',
        inputs: [{ name: 'x', value: 'image' }],
        outputs: [{ name: 'y', value: 'curve' }],
        wholeFrame: true,
      },
    ],
    output: 'curve',
    recipe: { match: 'none' },
  };
  await addModel(engine, {
    'a.onnx': onnx({ nodes: [['Relu', ['x'], 'y']] }),
    'model.json': JSON.stringify(manifest),
  });
  const { input, picture } = await restore({ model: 'old' });
  expect(largestDifference(picture.rgba, input.frame.rgba)).toBe(0);
});

const filesIn = (folder) =>
  Object.fromEntries(
    readdirSync(join(DATA, folder), { recursive: true })
      .filter((path) => path.includes('.'))
      .map((path) => [path, readFileSync(join(DATA, folder, path))]),
  );
const graphFile = (name) => ({ [`${name}.onnx`]: readFileSync(join(DATA, `video-models/${name}.onnx`)) });

describe.skipIf(!hasData)('the graphs in the research data', () => {
  test('FireNet+ gives its golden frames in any order', async () => {
    const { engine, restore } = await openEngine(filesIn('recordings/test/slider_depth'));
    const { id } = await addModel(engine, graphFile('firenet-plus'));
    const bytes = readFileSync(join(DATA, 'video-models/firenet-plus-slider_depth.f32'));
    const golden = new Float32Array(Uint8Array.from(bytes).buffer);
    const area = 240 * 180;
    for (const at of [3, 0, 4, 2, 1]) {
      const green = (await (await restore({ model: id, frame: at })).output.planes()).subarray(
        area,
        2 * area,
      );
      expect(largestDifference(green, golden.subarray(at * area, (at + 1) * area))).toBeLessThan(1 / 255);
    }
  });

  test.each([
    [
      'recurrent',
      { state: { shapes: { 'state state': [1, 16, 'height', 'width'] } } },
      ['image', 'voxels', 'state state'],
    ],
    ['fiveframe', { frames: { before: 2, after: 2 } }, ['frames']],
    ['stacked', { frames: { before: 1, after: 1 }, events: { bins: 5 } }, ['frames', 'voxels']],
    ['prevnext', { frames: { before: 1, after: 1 } }, ['image', 'image-1', 'image+1']],
    ['events-only', { events: { bins: 5 } }, ['voxels']],
    ['extra-output', { shows: [{ label: 'attention', as: 'mask' }] }, ['image', 'voxels']],
  ])("%s runs with the form's defaults", async (name, expected, inputs) => {
    const { engine, restore } = await openEngine(seeRecording('frame_event', { frames: 6, gain: 1 }).files);
    const { manifest } = engine.library.get((await addModel(engine, graphFile(name))).id);
    expect(manifest).toMatchObject({ ...expected, sizeMultiple: 1 });
    expect(manifest.stages[0].steps[0].inputs.map(({ value }) => value)).toEqual(inputs);
    const planes = await (await restore({ model: name, frame: 3 })).output.planes();
    expect(new Set(planes).size).toBeGreaterThan(10);
    if (name !== 'fiveframe') return;
    const five = await Promise.all(
      [1, 2, 3, 4, 5].map(async (at) => planesOfFrame(await engine.recording.frames.read(at))),
    );
    expect(
      largestDifference(
        planes,
        planes.map((_, i) => meanOf(five.map((each) => each[i]))),
      ),
    ).toBeLessThan(1e-6);
  });

  test.each([
    ['nhwc', {}],
    ['size-multiple', {}],
    ['several-outputs', { output: 'enhanced' }],
  ])('the awkward case onnx-%s comes out right', async (name, choice) => {
    const { right } = JSON.parse(readFileSync(join(DATA, 'awkward/expected.json'), 'utf8'))[`onnx-${name}`];
    const { 'frame.png': picture, ...graph } = filesIn(`awkward/onnx-${name}`);
    const { engine, restore } = await openEngine({ 'frame.png': picture });
    const { draft } = await engine.library.add(blobsOf(graph), undefined, UNWATCHED);
    expect(draft.form).toMatchObject({
      output: choice.output ? '' : 'output',
      sizeMultiple: right.size_multiple ?? 1,
    });
    const { output } = await restore({ model: (await addModel(engine, graph, choice)).id });
    expect(meanOf(await output.planes())).toBeCloseTo(right.raw_output_mean, 3);
  });
});
