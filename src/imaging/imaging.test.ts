import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { largestDifference, paint, scene } from '../testing/synthetic';
import { expose } from './exposure';
import { meanOf, planesOf, wholeOf } from './frame';
import { quantise, solveTone } from './mean-matching';
import { fixedTiles, pasteTile, TILE_AREA, tilesOf } from './tiles';
import { blendTile, VIEWS, viewTile } from './views';

describe('mean matching', () => {
  const matched = (frame, method, brightness) => {
    const planes = planesOf(frame, wholeOf(frame));
    return quantise(planes, frame, solveTone(planes, method, brightness));
  };
  const frames = fc.oneof(
    fc
      .record({ seed: fc.nat(), gain: fc.constantFrom(0.01, 0.1, 1) })
      .map((options) => scene(24, 24, options)),
    fc.nat(24).map((edge) => paint(24, 24, (x) => Array(3).fill(x < edge ? 0 : 255))),
  );

  test.each(['gain', 'gamma', 'curve'])('by %s reaches any B, even from pure black and white', (method) => {
    fc.assert(
      fc.property(frames, fc.integer({ min: 0, max: 100 }), (frame, percent) => {
        expect(Math.abs(meanOf(matched(frame, method, percent / 100)) - percent / 100)).toBeLessThan(0.0025);
      }),
      { numRuns: 300 },
    );
  });

  test.each(['gain', 'gamma', 'curve'])('by %s leaves a frame at its own mean as it is', (method) => {
    const frame = scene(24, 24);
    expect(matched(frame, method, meanOf(frame))).toEqual(frame);
  });

  test('reaches B from values far below one 8-bit level', () => {
    fc.assert(
      fc.property(
        fc.integer({ min: 0, max: 2000 }),
        fc.integer({ min: 30, max: 80 }),
        (millionths, percent) => {
          const planes = new Float32Array(300).fill(millionths / 1e6).fill(0.1, 0, 30);
          const output = quantise(
            planes,
            { width: 10, height: 10 },
            solveTone(planes, 'gain', percent / 100),
          );
          expect(Math.abs(meanOf(output) - percent / 100)).toBeLessThan(0.005);
        },
      ),
    );
  });

  test('reaches B from values far above white', () => {
    const planes = new Float32Array(300).fill(0.5).fill(7, 0, 75);
    expect(meanOf(quantise(planes, { width: 10, height: 10 }, solveTone(planes, 'gain', 0.2)))).toBeCloseTo(
      0.2,
      2,
    );
  });

  test('uses only the named method where that suffices', () => {
    const planes = Float32Array.of(0.2, 0.2, 0.2);
    expect(solveTone(planes, 'gain', 0.6)).toMatchObject({
      shoulder: 0,
      shift: 0,
      gamma: 1,
      gain: expect.closeTo(3, 3),
      lift: 0,
    });
    expect(solveTone(planes, 'gamma', 0.04)).toMatchObject({
      shoulder: 0,
      shift: 0,
      gamma: expect.closeTo(2, 3),
      gain: 1,
      lift: 0,
    });
  });
});

test('padding mirrors the frame without repeating its edge', () => {
  const planes = planesOf(
    paint(3, 1, (x) => [51 * x, 0, 0]),
    { left: 0, top: 0, width: 8, height: 2 },
  );
  expect(Array.from(planes.subarray(8, 16), (value) => Math.round(5 * value))).toEqual([
    0, 1, 2, 1, 0, 1, 2, 1,
  ]);
});

test('tiles are aligned, small enough, keep their margin, and cover each pixel once', () => {
  const side = fc.integer({ min: 1, max: 1700 });
  fc.assert(
    fc.property(side, side, (width, height) => {
      const places = new Float32Array(width * height);
      const tiles = tilesOf({ width, height }, 8, 48);
      for (const tile of tiles) {
        const { padded, kept } = tile;
        expect(Object.values(padded).every((value) => value % 8 === 0)).toBe(true);
        expect(padded.width * padded.height).toBeLessThanOrEqual(TILE_AREA);
        expect(padded.left).toBe(Math.max(kept.left - 48, 0));
        const own = new Float32Array(padded.width * padded.height).map(
          (_, i) => (padded.top + Math.floor(i / padded.width)) * width + padded.left + (i % padded.width),
        );
        pasteTile(own, tile, places, { width, height });
      }
      expect(tiles.reduce((area, { kept }) => area + kept.width * kept.height, 0)).toBe(width * height);
      expect(places.every((value, i) => value === i)).toBe(true);
    }),
    { numRuns: 25 },
  );
});

describe('exposure', () => {
  const grey = paint(100, 100, () => [128, 128, 128]);

  test('a stop doubles the light', () => {
    expect(expose(grey, { stops: -1.6, noise: 0 }, 1).rgba[0]).toBe(64);
    expect(expose(grey, { stops: 0, noise: 0 }, 1)).toEqual(grey);
    expect(expose(grey, { stops: 5, noise: 0 }, 1).rgba[0]).toBe(255);
  });

  test('noise has the stated variance, and leaves grey grey', () => {
    const { rgba } = expose(grey, { stops: 0, noise: 2 }, 7);
    const light = (128 / 255) ** 1.6;
    const errors = Array.from({ length: 10_000 }, (_, i) => ((rgba[4 * i] / 255) ** 1.6 - light) ** 2);
    expect(errors.reduce((sum, error) => sum + error) / 10_000 / (4 * (1e-4 * light + 9e-8))).toBeCloseTo(
      1,
      1,
    );
    expect(rgba.every((value, i) => i % 4 !== 0 || value === rgba[i + 2])).toBe(true);
  });
});

test("a shift is EvLCD's: B less the clipped mean, added once", () => {
  const planes = Float32Array.of(-1, 0.4, 2);
  const tone = solveTone(planes, 'shift', 0.2);
  expect(tone.shift).toBeCloseTo(0.2 - 1.4 / 3, 4);
  expect([...quantise(planes, { width: 1, height: 1 }, tone).rgba]).toEqual([0, 34, 187, 255]);
});

describe('views', () => {
  test('flip first and pad afterwards', () => {
    const size = { width: 3, height: 1 };
    const tile = { padded: { left: 0, top: 0, width: 4, height: 1 } };
    const flipped = (mirrorsPadding) => [
      ...viewTile(Float32Array.of(1, 2, 3, 9), tile, size, {
        ...VIEWS[1],
        scale: 1,
        offset: 0,
        mirrorsPadding,
      }),
    ];
    expect([flipped(true), flipped(false)]).toEqual([
      [3, 2, 1, 2],
      [3, 2, 1, 0],
    ]);
  });

  test('a turned view has its padding below', () => {
    const tile = { padded: { left: 0, top: 0, width: 3, height: 2 } };
    const viewing = { ...VIEWS[5], scale: 1, offset: 0, mirrorsPadding: false };
    expect([...viewTile(Float32Array.of(1, 2, 9, 3, 4, 9), tile, { width: 2, height: 2 }, viewing)]).toEqual([
      2, 4, 1, 3, 0, 0,
    ]);
  });

  test('eight views of fixed tiles, blended back, give the frame', () => {
    const side = (max) => fc.integer({ min: 8, max });
    fc.assert(
      fc.property(side(70), side(70), side(33), side(33), (width, height, tileWidth, tileHeight) => {
        const frame = scene(width, height);
        const blended = new Float32Array(3 * width * height).fill(9);
        for (const view of VIEWS) {
          for (const tile of fixedTiles(frame, { width: tileWidth, height: tileHeight })) {
            const seen = viewTile(planesOf(frame, tile.padded), tile, frame, {
              ...view,
              scale: 2,
              offset: -1,
              mirrorsPadding: true,
            });
            blendTile(seen, tile, blended, frame, {
              ...view,
              scale: 1 / 16,
              offset: 1 / 16,
              adds: view !== VIEWS[0],
            });
          }
        }
        expect(largestDifference(blended, planesOf(frame, wholeOf(frame)))).toBeLessThan(1e-6);
      }),
    );
  });
});
