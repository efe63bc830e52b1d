import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import { cachedFrames } from '../formats/frame-cache';
import { nominalTimes } from '../formats/recording';
import { scene } from '../testing/synthetic';
import { FrameCache } from './frame-cache';

const FRAME_BYTES = 4 * 50 * 50;
const MANIFEST = { stages: [], sizeMultiple: 1, recipe: {} };

function stills(read = async () => scene(50, 50)) {
  return { isSequence: false, times: nominalTimes(20), frames: { count: 20, name: String, read } };
}

function cacheWithin(budget) {
  const held = new Set();
  const loadEvents = (window) => {
    const loaded = { window, release: () => held.delete(loaded) };
    held.add(loaded);
    return loaded;
  };
  const cache = new FrameCache({ backend: { largestTensor: Infinity, loadEvents } }, budget);
  const show = async (recording, frame) => {
    const cached = await cache.get(recording, { ...DEFAULT_SETTINGS, frame }, MANIFEST, UNWATCHED);
    cache.trim(recording, (each) => each === cached);
    return cached;
  };
  return { held, show };
}

test('the cache keeps the latest frames that fit its budget, and nothing of another recording', async () => {
  const { held, show } = cacheWithin(4 * FRAME_BYTES);
  const recording = stills();
  const seen = [];
  for (let frame = 0; frame < 10; frame++) seen.push(await show(recording, frame));
  expect(held.size).toBe(4);
  expect(await show(recording, 6)).toBe(seen[6]);
  expect(await show(recording, 5)).not.toBe(seen[5]);
  expect(await show(recording, 6)).toBe(seen[6]);
  await show(stills(), 6);
  expect(held.size).toBe(1);
});

test('without a budget, only the frame on screen is kept', async () => {
  const { held, show } = cacheWithin(0);
  const recording = stills();
  for (const frame of [0, 1, 2]) await show(recording, frame);
  expect(held.size).toBe(1);
});

test('reading in order decodes ahead, once, and a damaged frame fails only when it is wanted', async () => {
  const asked = [];
  const { frames } = stills(async (index) => {
    asked.push(index);
    if (index === 4) throw new Error('damaged');
    return scene(8, 8, { seed: index });
  });
  const track = cachedFrames(frames, { decodesAhead: true });
  for (const index of [9, 0, 1, 2, 3]) expect(await track.read(index)).toEqual(scene(8, 8, { seed: index }));
  expect(asked).toEqual([9, 0, 1, 2, 3, 4]);
  await expect(track.read(4)).rejects.toThrow('damaged');
});

test('a frame whose neighbour could not be read is read again on the next visit', async () => {
  let isDown = true;
  const read = async (index) =>
    isDown && index === 3 ? Promise.reject(new Error('offline')) : scene(50, 50, { shift: index });
  const recording = { ...stills(read), isSequence: true };
  const { show } = cacheWithin(2 ** 30);
  expect((await show(recording, 2)).input.window.differences).toHaveLength(1);
  isDown = false;
  await show(recording, 9);
  expect((await show(recording, 2)).input.window.differences).toHaveLength(2);
});
