/** A part of the evaluation that is quick enough for every run of the tests. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasData, WITHOUT_DATA } from '../src/testing/shared-data';
import { paint } from '../src/testing/synthetic';
import { MODEL } from './command';
import { chromaOf } from './measures';
import { PAIRS } from './media';
import { scoreRealEvents } from './real-events';
import { scorePairs } from './scores';
import { fingerprintOf, IDS, PAGE, recordOf, table } from './table';

test('the default model is at most 3 MB', () => {
  const graphs = readdirSync('models/evlux').filter((name) => name.endsWith('.onnx'));
  expect(
    graphs.reduce((bytes, name) => bytes + statSync(`models/evlux/${name}`).size, 0),
  ).toBeLessThanOrEqual(3e6);
});

test("the docs' table is of the shipped weights", () => {
  expect(IDS.filter((model) => recordOf(model).fingerprint !== fingerprintOf(model))).toEqual([]);
  expect(readFileSync(PAGE, 'utf8')).toContain(table());
});

test("chroma is CIELAB's", () => {
  expect(chromaOf(paint(2, 2, () => [255, 0, 0]))).toBeCloseTo(104.55, 1);
  expect(chromaOf(paint(2, 2, () => [90, 90, 90]))).toBeLessThan(0.01);
});

describe.skipIf(!hasData)(hasData ? 'on real data' : WITHOUT_DATA, { timeout: 180_000 }, () => {
  // Known from an independent implementation, so this checks the measuring itself.
  test('the baseline gain scores 18.55 dB on LOL', async () => {
    expect((await scorePairs('LOL', 'gain')).psnr).toBeCloseTo(18.55, 1);
  });

  test('the baseline edi adds 1 dB to the curve when blurred', async () => {
    const { psnr, curve } = await scoreRealEvents('Blurred', 'edi');
    expect(psnr - curve).toBeGreaterThanOrEqual(1);
  });

  test('the network reaches 32.5 dB when blurred, of which real events add 2.5', async () => {
    const { psnr, eventsAdd } = await scoreRealEvents('Blurred', MODEL);
    expect.soft(psnr).toBeGreaterThanOrEqual(32.5);
    expect.soft(eventsAdd).toBeGreaterThanOrEqual(2.5);
  });

  test('the network beats the curve on a dark recording, and real events help it', async () => {
    const { withoutEvents, eventsAdd, curve } = await scoreRealEvents('Dark', MODEL, ['slider_depth']);
    expect.soft(withoutEvents).toBeGreaterThan(curve + 1);
    expect.soft(eventsAdd).toBeGreaterThan(0.2);
  });

  // Over the whole of under-exposed Empa the target is only 0.5 dB above the curve, which three pairs cannot show.
  test.each([
    ['LOL', 1],
    ['over-exposed Empa', 1],
    ['under-exposed Empa', -1],
  ])('the network, on three pairs of %s, is at least %i dB above the curve', async (name, margin) => {
    const three = { places: [0, PAIRS[name]().length >> 1, -1] };
    expect((await scorePairs(name, MODEL, three)).psnr).toBeGreaterThanOrEqual(
      (await scorePairs(name, 'curve', three)).psnr + margin,
    );
  });
});
