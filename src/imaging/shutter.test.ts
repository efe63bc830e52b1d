import fc from 'fast-check';
import { expect, test } from 'vitest';
import { paint, scene } from '../testing/synthetic';
import { shift } from './resample';
import { meanAlongPath, meanOfFrames, shutterSpan } from './shutter';

test('a shutter stays centred on its frame, and within the clip', () => {
  expect([0, 1, 4, 8].map((frame) => shutterSpan(frame, 5, [0, 9]))).toEqual([
    [0, 0],
    [0, 2],
    [2, 6],
    [7, 9],
  ]);
});

test('the mean of frames is rounded, and opaque', () => {
  const frames = [
    [0, 10, 255],
    [1, 10, 255],
    [1, 41, 255],
  ].map((colour) => paint(1, 1, () => colour));
  expect([...meanOfFrames(frames).rgba]).toEqual([1, 20, 255, 255]);
});

test('a camera at rest sees the still from its offset', () => {
  const still = scene(20, 16);
  const side = fc.integer({ min: -30, max: 30 });
  fc.assert(
    fc.property(fc.record({ x: side, y: side }), fc.integer({ min: 1, max: 3 }), (offset, poses) => {
      expect(meanAlongPath(still, Array(poses).fill(offset))).toEqual(shift(still, offset));
    }),
  );
});

test('a moving camera smears a line evenly along its path', () => {
  const line = paint(9, 1, (x) => Array(3).fill(x === 6 ? 240 : 0));
  const { rgba } = meanAlongPath(
    line,
    [0, 2, 4].map((x) => ({ x, y: 0 })),
  );
  expect([0, 1, 2, 3, 4, 5].map((x) => rgba[4 * x])).toEqual([0, 0, 30, 60, 60, 60]);
});
