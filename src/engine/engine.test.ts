import { describe, expect, test } from 'vitest';
import { DEFAULT_DEGRADATION } from '../contract/degradation';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import { openExcerpt } from '../formats/excerpt/reader';
import { nominalTimes } from '../formats/recording';
import { meanOf } from '../imaging/frame';
import { openEngine, settings } from '../testing/engine';
import { frame, moving } from '../testing/folder-files';
import { png } from '../testing/image-files';
import { largestDifference, scene } from '../testing/synthetic';
import { degrade } from './degrade/degrade';
import { describeRun } from './exports/description';
import { excerptOf } from './exports/excerpt';
import { measure } from './inspection';

const NAMES = Array.from({ length: 12 }, (_, index) => `${String(index).padStart(2, '0')}.png`);

const sequence = (files = moving(NAMES, 0.1)) => openEngine(files, { kind: 'sequence' });

test('the default model restores a dark PNG in Node, and a move of B runs no encoder', async () => {
  const { engine, restore } = await openEngine({ 'low/a.png': frame({ gain: 0.1 }), 'high/a.png': frame() });
  const { input, picture, summary } = await restore();
  expect(summary).toMatchObject({ model: 'evlux', fromReference: true, passes: 1 });
  expect(meanOf(picture)).toBeCloseTo(input.summary.referenceMean, 2);
  expect(measure(picture, input).psnr).toBeGreaterThan(measure(input.frame, input).psnr + 8);

  expect(meanOf((await restore({ fromReference: false, brightness: 0.7 })).picture)).toBeCloseTo(0.7, 2);
  expect(engine.counters().graphRuns).toMatchObject({ 'encode.onnx': 1, 'decode.onnx': 2 });
});

test('a result depends on its arguments, and not on what was asked before', async () => {
  const asked = [
    { model: 'evlux', frame: 3, brightness: 0.3 },
    { model: 'llve-seg', frame: 3 },
    { model: 'gain', frame: 5, recipe: { temporal: true } },
    { model: 'gain', frame: 5, recipe: { temporal: true }, isPreview: true },
    { model: 'evlux', frame: 3, brightness: 0.3, useEvents: false },
    { model: 'evlux', frame: 3, brightness: 0.3, ablation: 'delayed' },
    { model: 'evlux', frame: 0, events: { ...DEFAULT_SETTINGS.events, windowLength: 3 } },
  ];
  const { restore } = await sequence(
    Object.fromEntries(NAMES.map((name, index) => [name, frame({ shift: index, gain: 0.2 })])),
  );
  const first = [];
  for (const each of asked) first.push((await restore(each)).picture.rgba);
  expect(largestDifference(first[0], first[4])).toBeGreaterThan(0);
  const { restore: again } = await sequence(moving(NAMES, 0.2));
  for (const index of [6, 3, 2, 5, 4, 1, 0, 0, 2])
    expect(largestDifference((await again(asked[index])).picture.rgba, first[index])).toBe(0);
});

test('asking again for the last result computes nothing', async () => {
  const { engine } = await sequence();
  const result = await engine.restore(settings(), UNWATCHED);
  expect(await engine.restore(settings({ isPreview: true }), UNWATCHED)).toBe(result);
  expect(await engine.restore(settings({ brightness: 0.2 }), UNWATCHED)).not.toBe(result);
});

describe('neighbouring frames', () => {
  const still = () => Object.fromEntries(NAMES.map((name) => [name, frame({ gain: 0.1 })]));
  const AVERAGE = { model: 'gain', recipe: { temporal: true } };

  test('an average takes the frames that exist, and names one that is damaged', async () => {
    const { engine, restore } = await sequence(still());
    const { frames } = engine.recording;
    const read = (index) =>
      index === 8 ? Promise.reject(new Error('08.png is damaged.')) : frames.read(index);
    engine.recording.frames = { count: frames.count, name: String, read };
    expect((await restore({ ...AVERAGE, frame: 0 })).summary).toMatchObject({
      frames: 4,
      neighbourProblem: undefined,
    });
    expect((await restore({ ...AVERAGE, frame: 3 })).summary.frames).toBe(7);
    const { summary } = await restore({ ...AVERAGE, frame: 5 });
    expect([summary.frames, summary.neighbourProblem]).toEqual([6, '08.png is damaged.']);
  });

  test.each([
    [{ model: 'llve-seg', frame: 6 }, 5],
    [{ ...AVERAGE, frame: 6 }, 11],
    [{ model: 'evlux', frame: 6, events: { ...DEFAULT_SETTINGS.events, windowLength: 4 } }, 9],
    [{ model: 'evlux', frame: 0 }, 3],
  ])('the excerpt for %j holds all that the output depends on', async (changes, count) => {
    const { engine, restore } = await sequence();
    const whole = (await restore(changes)).picture.rgba;
    const { excerpt, excerptFrame } = await excerptOf(engine, settings(changes), UNWATCHED);
    expect((await openExcerpt(excerpt)).frames.count).toBe(count);
    await engine.open(2, { excerpt }, DEFAULT_SETTINGS, UNWATCHED);
    expect(largestDifference((await restore({ ...changes, frame: excerptFrame })).picture.rgba, whole)).toBe(
      0,
    );
  });
});

test('Degrade waits for the frames that indexing has yet to find', async () => {
  const times = nominalTimes(202);
  const frames = { count: 202, name: String, read: async () => scene(8, 8) };
  const until = async (isDone) => {
    while (!isDone() && frames.count < 1500) times.push(40_000 * frames.count++);
  };
  const indexing = { name: 'long', isSequence: true, times, frames, index: { findsFrames: true, until } };
  expect((await degrade(indexing, DEFAULT_DEGRADATION, {}, UNWATCHED)).frames.count).toBe(1500);
});

test('an export describes the recipe that ran, not the one that was asked for', async () => {
  const { engine, restore } = await openEngine({ 'a.png': frame({ gain: 0.1 }) });
  const described = async (changes, isOfOutput) =>
    describeRun(
      engine.library.summary(changes.model),
      settings(changes),
      'cpu',
      isOfOutput ? (await restore(changes)).summary : undefined,
    ).recipe;
  const useless = { model: 'gain', recipe: { temporal: true, steps: 9, branch: 'darkening' } };
  expect(await described(useless, true)).toMatchObject({
    temporal: false,
    steps: 1,
    stopAfter: 1,
    branch: 'auto',
  });
  expect(await described({ model: 'refm', recipe: { steps: 2, stopAfter: 50 } })).toMatchObject({
    steps: 2,
    stopAfter: 2,
  });
  expect((await described({ model: 'see-splitnet' }, true)).branch).toBe('brightening');
});

test('under a slow model, a dragged B runs no graph, and the finished picture is as if it had not been dragged', async () => {
  const files = { 'a.png': png(scene(48, 40, { gain: 0.1 })) };
  const [{ engine, restore }, fresh] = [await openEngine(files), await openEngine(files)];
  await restore({ model: 'refm', brightness: 0.3 });
  const runs = structuredClone(engine.counters().graphRuns);
  const { summary, picture } = await restore({ model: 'refm', brightness: 0.6, isPreview: true });
  expect(summary).toMatchObject({ isPreview: true, brightness: 0.6 });
  expect(meanOf(picture)).toBeCloseTo(0.6, 2);
  expect(engine.counters().graphRuns).toEqual(runs);
  const finished = { model: 'refm', brightness: 0.6 };
  expect((await restore(finished)).picture).toEqual((await fresh.restore(finished)).picture);
  await restore({ brightness: 0.3 });
  expect((await restore({ brightness: 0.6, isPreview: true })).summary.isPreview).toBe(false);
});
