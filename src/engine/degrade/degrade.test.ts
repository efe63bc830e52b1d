import { expect, test } from 'vitest';
import { DEFAULT_DEGRADATION, degradation as schema } from '../../contract/degradation';
import { parse } from '../../contract/parse';
import { DEFAULT_SETTINGS } from '../../contract/settings';
import { UNWATCHED } from '../../contract/task';
import { eventsBetween } from '../../events/events';
import { meanOfFrames } from '../../imaging/shutter';
import { pixelScores } from '../../metrics/scores';
import { openEngine } from '../../testing/engine';
import { png } from '../../testing/image-files';
import { movingScene } from '../../testing/moving-scene';
import { filesOfScene } from '../../testing/scene-files';
import { largestDifference } from '../../testing/synthetic';
import { excerptOf } from '../exports/excerpt';
import { hasNeighbours } from '../timeline';

const MOVING = movingScene({ poses: 9 });
const FILES = filesOfScene(MOVING);

async function degraded(files, changes, choices) {
  const opened = await openEngine(files, choices);
  const degradation = { ...DEFAULT_DEGRADATION, stops: 0, noise: 0, ...changes };
  return { ...opened, summary: await opened.engine.open(2, { degradation }, DEFAULT_SETTINGS, UNWATCHED) };
}

test('a recording keeps its own events, and its frames lose their exposure', async () => {
  const { restore } = await degraded(FILES, { stops: -3 }, { exposure: 'set', exposureLength: '5' });
  const { input } = await restore({ model: 'curve', frame: 4 });
  expect(input.summary).toMatchObject({
    eventOrigin: 'recorded',
    exposure: { lengthUs: 0, source: 'shutter' },
  });
  expect(input.window.events).toEqual(eventsBetween(MOVING.events, 30_000, 50_000));
  expect(input.reference).toEqual(MOVING.frames[4]);
});

test('settings stored before there was a choice go on simulating events', async () => {
  const { stops, noise, motion, sensor } = DEFAULT_DEGRADATION;
  const { summary } = await degraded(FILES, parse(schema, { stops, noise, motion, sensor }));
  expect(summary.eventOrigin).toBe('simulated');
});

test('a shutter gives the mean of its frames, their span and its events, and no neighbours', async () => {
  const { engine, restore } = await degraded(FILES, { shutter: 5 });
  const { input, picture } = await restore({ model: 'edi', frame: 4 });
  expect(input.frame).toEqual(meanOfFrames(MOVING.frames.slice(2, 7)));
  expect(input.reference).toEqual(MOVING.frames[4]);
  expect(input.summary.exposure).toEqual({ lengthUs: 40_000, source: 'shutter' });
  expect(input.window.events).toEqual(eventsBetween(MOVING.events, 20_000, 60_001));
  expect(hasNeighbours(engine.recording)).toBe(false);
  const network = await restore({ frame: 4 });
  expect(network.summary.sharpenedUs).toBe(40_000);
  expect(network.input.frames).toEqual(Array(3).fill(input.frame));
  expect((await restore({ model: 'edi', frame: 1 })).input.summary.exposure.lengthUs).toBe(20_000);

  const { excerpt } = await excerptOf(engine, { ...DEFAULT_SETTINGS, model: 'edi', frame: 4 }, UNWATCHED);
  await engine.open(3, { excerpt }, DEFAULT_SETTINGS, UNWATCHED);
  expect(largestDifference((await restore({ model: 'edi' })).picture.rgba, picture.rgba)).toBe(0);
});

test.each([0, 23])(
  'frame %i of a still is blurred in full, and its simulated events undo that',
  async (frame) => {
    const { restore } = await degraded({ 'a.png': png(MOVING.frames[0]) }, { shutter: 7 });
    const psnr = async (model) => {
      const { picture, input } = await restore({ model, frame });
      expect(input.summary.exposure.lengthUs).toBe(240_000);
      return pixelScores(picture, input.reference).psnr;
    };
    expect(await psnr('edi')).toBeGreaterThan((await psnr('curve')) + 3);
  },
);

test('a lone frame with its own events cannot be blurred, and says so', async () => {
  const { summary } = await degraded(
    { 'a.png': FILES['frames/0.png'], 'a.npy': FILES['events.npy'] },
    { shutter: 3 },
  );
  expect(summary).toMatchObject({ frames: 1, notes: [expect.stringContaining('The shutter is left out')] });
});

test.each([2, 2.5, 17])('a shutter of %s frames is refused', (shutter) => {
  expect(() => parse(schema, { ...DEFAULT_DEGRADATION, shutter })).toThrow('shutter must be');
});

test('another exposure keeps the simulated events, and gives what a fresh Degrade gives', async () => {
  const files = { 'a.png': png(movingScene().frames[0]) };
  const [changed, fresh] = [await openEngine(files), await openEngine(files)];
  const degrade = async ({ engine }, changes) => {
    await engine.open(
      2,
      { degradation: { ...DEFAULT_DEGRADATION, ...changes } },
      DEFAULT_SETTINGS,
      UNWATCHED,
    );
    return engine.recording.events;
  };
  const events = await degrade(changed, { stops: -2 });
  expect(await degrade(changed, { stops: -5, noise: 2 })).toBe(events);
  await degrade(fresh, { stops: -5, noise: 2 });
  expect((await changed.restore()).picture).toEqual((await fresh.restore()).picture);
  expect(await degrade(changed, { motion: 1 })).not.toBe(events);
});
