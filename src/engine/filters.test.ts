import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import { meanOf } from '../imaging/frame';
import { pixelScores } from '../metrics/scores';
import { npy } from '../testing/array-files';
import { openEngine } from '../testing/engine';
import { png } from '../testing/image-files';
import { movingScene } from '../testing/moving-scene';
import { filesOfScene } from '../testing/scene-files';
import { largestDifference } from '../testing/synthetic';
import { describeOutput } from './exports/description';
import { excerptOf } from './exports/excerpt';

const MOVING = movingScene({ poses: 13 });
const SHORT = movingScene();
const withContrast = (contrast) => ({ events: { ...DEFAULT_SETTINGS.events, contrast } });
const blurred = (choices) =>
  openEngine({ 'a.png': png(SHORT.blurred), 'a.npy': filesOfScene(SHORT)['events.npy'] }, choices);

test('edi sharpens a blurred frame by its events, and a move of B only matches again', async () => {
  const { engine, restore } = await blurred();
  const sharp = SHORT.frames[3];
  const asked = { model: 'edi', brightness: meanOf(sharp) };
  const psnr = async (changes) => pixelScores((await restore({ ...asked, ...changes })).picture, sharp).psnr;
  const curve = await psnr({ model: 'curve' });
  expect(await psnr()).toBeGreaterThan(curve + 3);
  expect(meanOf((await restore({ model: 'edi', brightness: 0.7 })).picture)).toBeCloseTo(0.7, 2);
  expect(engine.counters().filterRuns).toBe(1);
  expect(await psnr({ useEvents: false })).toBe(curve);
  expect(await psnr({ recipe: { views: 8 } })).toBeCloseTo(await psnr(), 2);
  for (const ablation of ['shuffled', 'delayed'])
    expect(await psnr({ ablation })).toBeLessThan((await psnr()) - 2);
});

test('edi leaves a frame without an exposure to the curve, and its summary says so', async () => {
  const { restore } = await blurred({ exposure: 'none' });
  const { picture, summary } = await restore({ model: 'edi' });
  expect(summary.filter.spanUs).toBe(0);
  expect(largestDifference(picture.rgba, (await restore({ model: 'curve' })).picture.rgba)).toBe(0);
});

test('the threshold is estimated, can be set, and is recorded', async () => {
  const { restore } = await openEngine(filesOfScene(MOVING));
  const estimated = await restore({ model: 'complementary', frame: 9 });
  expect(estimated.summary.filter).toMatchObject({
    frames: 9,
    spanUs: 80_000,
    contrast: { method: 'frames' },
  });
  expect(estimated.summary.filter.contrast.threshold).toBeCloseTo(0.25, 1);
  const set = await restore({ model: 'complementary', frame: 9, ...withContrast(0.8) });
  expect(describeOutput(set.summary).filter.contrast).toMatchObject({ threshold: 0.8, method: 'user' });
  expect(largestDifference(set.picture.rgba, estimated.picture.rgba)).toBeGreaterThan(10);
});

test.each([
  ['complementary', {}],
  ['edi', { exposure: 'set', exposureLength: '15' }],
  ['edi', { exposure: 'set', exposureLength: '90' }],
])('a pin of %s under %j shows the same picture from its excerpt', async (model, choices) => {
  const { engine, restore } = await openEngine(filesOfScene(MOVING), choices);
  const settings = { ...DEFAULT_SETTINGS, model, frame: 9 };
  const whole = await restore(settings);
  const { excerpt, excerptFrame } = await excerptOf(engine, settings, UNWATCHED);
  await engine.open(2, { excerpt }, DEFAULT_SETTINGS, UNWATCHED);
  const again = await restore({ model, frame: excerptFrame });
  expect(again.summary.filter).toEqual(whole.summary.filter);
  expect(largestDifference(again.picture.rgba, whole.picture.rgba)).toBe(0);
});

test('complementary gives events alone a picture of their change, and edi asks for frames', async () => {
  const rows = Array.from({ length: 6000 }, (_, i) => [
    i * 10,
    i % 20,
    Math.floor(i / 20) % 10,
    Number(i % 20 < 10),
  ]);
  const { restore } = await openEngine({ 'events.npy': npy(rows) });
  const { picture, summary } = await restore({ model: 'complementary', frame: 1, ...withContrast(0.05) });
  const level = (x) => picture.rgba[4 * (5 * picture.width + x)];
  expect(level(4)).toBeGreaterThan(level(15) + 50);
  expect(summary.filter).toMatchObject({ frames: 0, eventCount: 6000 });
  await expect(restore({ model: 'edi' })).rejects.toThrow('needs frames');
});

test('a filter takes no synthesised events', async () => {
  const { 'events.npy': _, ...frames } = filesOfScene(MOVING);
  const { summary, input } = await (await openEngine(frames)).restore({ model: 'complementary', frame: 4 });
  expect([input.summary.eventOrigin, summary.usedEvents, summary.filter.eventCount]).toEqual([
    'synthesised',
    false,
    0,
  ]);
});
