import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VideoCursor } from './cursor';

const STARTS = [...Array(200).keys()];

/** A video with one key frame, whose pictures are their own numbers. */
function counting() {
  const counts = { restarts: 0 };
  const sink = {
    async *samples(from) {
      counts.restarts++;
      for (const timestamp of STARTS.slice(from)) yield { timestamp, close: () => undefined };
    },
  };
  return {
    counts,
    cursor: new VideoCursor(
      sink,
      STARTS,
      1920 * 1080,
      async ({ timestamp }) =>
        () =>
          timestamp,
    ),
  };
}

test('any order of reads gives the frames that were asked for', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer({ min: -90, max: 90 }))),
      async (steps) => {
        const { cursor } = counting();
        let frame = 100;
        for (const step of steps) {
          frame = Math.min(Math.max(frame + step, 0), STARTS.length - 1);
          expect(await cursor.read(frame)).toBe(frame);
        }
      },
    ),
  ));

test('thirty steps back decode from the key frame once', async () => {
  const { cursor, counts } = counting();
  for (let frame = 150; frame >= 120; frame--) await cursor.read(frame);
  expect(counts.restarts).toBe(2);
});
