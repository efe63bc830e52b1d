import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_DEGRADATION } from '../contract/degradation';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { Cancelled, UNWATCHED } from '../contract/task';
import { nominalTimes } from '../formats/recording';
import { stateStart } from '../models/state-spec';
import { addModel, openEngine, settings } from '../testing/engine';
import { named } from '../testing/folder-files';
import { png } from '../testing/image-files';
import { paint } from '../testing/synthetic';
import { COARSE_STATE, FADING } from '../testing/video-graphs';
import { excerptOf } from './exports/excerpt';
import { Restorer } from './restorer';

const COUNT = 20;
const STATE = { block: 8, warmUp: 2 };
const levelOf = (frame) => 20 + 11 * frame;
const flat = (frame) => paint(8, 6, () => Array(3).fill(levelOf(frame)));
const FILES = named(
  Array.from({ length: COUNT }, (_, frame) => `${String(frame).padStart(2, '0')}.png`),
  (frame) => png(flat(frame)),
);

/** What FADING makes of these frames in turn. */
const faded = (frames) => frames.reduce((state, frame) => (state + levelOf(frame) / 255) / 2, 0);
const run = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const expectedAt = (frame) => faded(run(frame < 8 ? 0 : frame < 16 ? 6 : 14, frame));

async function fading(kind = 'sequence') {
  const { engine } = await openEngine(FILES, { kind });
  const manifest = {
    formatVersion: 1,
    id: 'fading',
    name: 'Fading',
    provenance: { weights: 'user', description: '' },
    state: { ...STATE, shapes: { state: [1, 3, 'height', 'width'] } },
    stages: [
      { graph: 'a.onnx', inputs: ['image', 'state'], outputs: ['y', { name: 'new_state', value: 'state' }] },
    ],
    output: 'y',
    recipe: { match: 'none' },
  };
  await addModel(engine, { 'a.onnx': FADING, 'model.json': JSON.stringify(manifest) });
  const show = async (changes, restorer = engine.restorer, task = UNWATCHED) => {
    const before = engine.counters().graphRuns['a.onnx'];
    const { output, summary } = await restorer.restore(
      engine.recording,
      settings({ model: 'fading', ...changes }),
      task,
    );
    return {
      summary,
      value: (await output.planes())[0],
      steps: engine.counters().graphRuns['a.onnx'] - before,
    };
  };
  return { engine, show, uncached: () => new Restorer(engine.graphs, engine.library) };
}

test('a frame has the same picture however it is reached, with a cache and without', async () => {
  const { show, uncached } = await fading();
  const visit = fc.record({
    frame: fc.nat(COUNT - 1),
    views: fc.constantFrom(1, 1, 8),
    isPreview: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(visit, { maxLength: 8 }), fc.boolean(), async (visits, hasCache) => {
      const restorer = hasCache ? undefined : uncached();
      for (const { frame, views, isPreview } of visits) {
        const { value, summary } = await show({ frame, isPreview, recipe: { views } }, restorer);
        expect(value).toBeCloseTo(expectedAt(frame), 5);
        expect(summary.carriedFrames).toBe(frame - stateStart(frame, STATE));
      }
      restorer?.release();
    }),
    { numRuns: 25 },
  );
});

test('playback runs one step a frame and a warm-up a block, and a move of B none', async () => {
  const { show, uncached } = await fading();
  const restorer = uncached();
  const steps = [];
  for (let frame = 0; frame < 11; frame++) steps.push((await show({ frame }, restorer)).steps);
  expect(steps).toEqual([1, 1, 1, 1, 1, 1, 1, 1, 3, 1, 1]);
  expect((await show({ frame: 10, brightness: 0.8 }, restorer)).steps).toBe(0);
  expect((await show({ frame: 14 }, restorer)).steps).toBe(4);
});

test('a pin shows what the recording did, and so does a pin of that pin', async () => {
  const { engine, show } = await fading();
  let frame = 15;
  for (const id of [2, 3]) {
    const pinned = await excerptOf(engine, settings({ model: 'fading', frame }), UNWATCHED);
    await engine.open(id, { excerpt: pinned.excerpt }, DEFAULT_SETTINGS, UNWATCHED);
    frame = pinned.excerptFrame;
    expect(engine.recording.frames.count).toBe(13);
    expect((await show({ frame })).value).toBeCloseTo(expectedAt(15), 6);
  }
});

test('under a shutter a frame stands alone, and its pin shows the same', async () => {
  const { engine, show } = await fading();
  const pinned = settings({ model: 'fading', frame: 5 });
  const degradation = { ...DEFAULT_DEGRADATION, stops: 0, noise: 0, shutter: 3 };
  await engine.open(2, { degradation }, pinned, UNWATCHED);
  const { value } = await show({ frame: 5 });
  expect(value).toBeCloseTo(faded([5]), 2);
  const { excerpt, excerptFrame } = await excerptOf(engine, pinned, UNWATCHED);
  await engine.open(3, { excerpt }, DEFAULT_SETTINGS, UNWATCHED);
  expect((await show({ frame: excerptFrame })).value).toBe(value);
});

test('an average over time takes each frame with its own state', async () => {
  const { show, uncached } = await fading();
  const mean = run(4, 10).reduce((sum, frame) => sum + expectedAt(frame) / 7, 0);
  expect((await show({ frame: 7, recipe: { temporal: true } }, uncached())).value).toBeCloseTo(mean, 5);
});

test('stills hand nothing on, and a damaged frame restarts the state and is named', async () => {
  expect((await (await fading('stills')).show({ frame: 5 })).value).toBeCloseTo(faded([5]), 6);
  const { engine, show } = await fading();
  const { frames } = engine.recording;
  const read = (index) =>
    index === 2 ? Promise.reject(new Error('02.png is damaged.')) : frames.read(index);
  engine.recording.frames = { count: frames.count, name: String, read };
  for (const frame of [5, 6]) {
    const { value, summary } = await show({ frame });
    expect([value, summary.neighbourProblem]).toEqual([
      expect.closeTo(faded(run(3, frame)), 6),
      '02.png is damaged.',
    ]);
  }
});

test('a seek that is cancelled at any point spoils no later picture', async () => {
  const { show, uncached } = await fading();
  for (let allowed = 0; allowed < 14; allowed++) {
    const restorer = uncached();
    let left = allowed;
    const task = { step: () => (left-- > 0 ? Promise.resolve() : Promise.reject(new Cancelled())) };
    await expect(show({ frame: 6 }, restorer, task)).rejects.toThrow('Cancelled');
    expect((await show({ frame: 6 }, restorer)).value).toBeCloseTo(expectedAt(6), 6);
  }
});

test('a running camera takes one step a picture, and a stopped one starts afresh', async () => {
  const { engine, show } = await fading();
  const showBurst = async (first, camera) => {
    const burst = { frames: run(first, first + 4).map(flat), times: nominalTimes(5), camera };
    await engine.open(2, { burst }, settings({ model: 'fading', frame: 2 }), UNWATCHED);
    return show({ frame: 2 });
  };
  await showBurst(0, 1);
  expect(await showBurst(1, 1)).toMatchObject({ steps: 1, value: expect.closeTo(faded([0, 1, 2, 3]), 6) });
  expect(await showBurst(5, 1)).toMatchObject({ steps: 1, value: expect.closeTo(faded([0, 1, 2, 3, 7]), 6) });
  expect((await showBurst(5, undefined)).value).toBeCloseTo(faded([5, 6, 7]), 6);
});

test('a state that is smaller than the frame is found, and does not follow B', async () => {
  const { engine, restore } = await openEngine(FILES, { kind: 'sequence' });
  const { id, draft } = await addModel(engine, { 'coarse.onnx': COARSE_STATE });
  expect(draft.form).toMatchObject({
    roles: { h: 'state h_out' },
    strides: { h: 2 },
    sizeMultiple: 2,
    output: 'y',
  });
  for (const brightness of [0.9, 0.2]) {
    const { output } = await restore({ model: id, frame: 2, brightness });
    const expected = (0.5 * (levelOf(0) + levelOf(1)) + brightness * levelOf(2)) / 255;
    expect((await output.planes())[0]).toBeCloseTo(expected, 6);
  }
});
