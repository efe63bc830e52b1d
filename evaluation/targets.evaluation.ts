/** Every quality target, measured afresh. The first word of a test's name is its group. */
import { describe, expect, test } from 'vitest';
import { pixelScores } from '../src/metrics/scores';
import { hasData, WITHOUT_DATA } from '../src/testing/shared-data';
import { MODEL, openRecording, restore } from './engine';
import { chromaOf, greyOf, mean, tonesOf } from './measures';
import { PAIRS } from './media';
import { DARKENED, darkened, kodak, MILDLY_DARKENED, restorePhoto, scoreKodak, scorePairs } from './photos';
import { scoreRealEvents } from './real-events';
import { report } from './report';
import { everyFourth, scoreVideo } from './video';

if (!hasData) throw new Error(`The evaluation ${WITHOUT_DATA}.`);

const atLeast = (value, least, what) => expect.soft(value, what).toBeGreaterThanOrEqual(least);

describe('events', () => {
  test.each([
    ['Blurred', 32.5, 2.5],
    ['Dark', 27.8, 0.9],
    ['Blown', 25, undefined],
  ])('%s', async (name, least, leastAdded) => {
    const { psnr, eventsAdd, recordings } = report(MODEL, await scoreRealEvents(name, MODEL));
    atLeast(psnr, least, 'PSNR');
    if (leastAdded) atLeast(eventsAdd, leastAdded, 'what the events add');
    for (const [recording, each] of Object.entries(recordings))
      atLeast(each.eventsAdd, -0.2, `what the events add to ${recording}`);
  });

  test('edi against curve', async () => {
    const { psnr, curve } = report('edi', await scoreRealEvents('Blurred', 'edi'));
    atLeast(psnr - curve, 1, 'what edi adds');
  });
});

describe('tones', () => {
  test('LOL', async () => {
    const at = (scale) => scorePairs(PAIRS.LOL(), MODEL, { scale, inFull: scale === 1 });
    const figures = report(MODEL, {
      ...(await at(1)),
      at90: (await at(0.9)).psnr,
      at50: (await at(0.5)).psnr,
    });
    expect(figures.pictures).toBe(15);
    atLeast(figures.psnr, 26, 'PSNR');
    atLeast(figures.ssim, 0.85, 'SSIM');
    for (const size of ['at90', 'at50'])
      expect.soft(Math.abs(figures[size] - figures.psnr), size).toBeLessThanOrEqual(1.5);
  });

  test.each([
    ['under-exposed Empa', 30, 26.5],
    ['over-exposed Empa', 31, 24.5],
  ])('%s', async (name, count, least) => {
    const figures = report(MODEL, await scorePairs(PAIRS[name](), MODEL, { inFull: true }));
    expect(figures.pictures).toBe(count);
    atLeast(figures.psnr, least, 'PSNR');
    expect
      .soft(Math.abs(figures.chroma / figures.referenceChroma - 1), "chroma against the references'")
      .toBeLessThanOrEqual(0.15);
  });

  test('mild Kodak24', async () => {
    const psnrWith = (whose) => scoreKodak(MODEL, [MILDLY_DARKENED], whose);
    const { psnr, withoutEvents } = report(MODEL, {
      psnr: await psnrWith('own'),
      withoutEvents: await psnrWith('none'),
    });
    atLeast(psnr, 36.3, 'PSNR');
    atLeast(withoutEvents, 36.3, 'PSNR without events');
  });

  test('a sharp photo at its own mean', async () => {
    const psnrs = [];
    for (const photo of await kodak())
      psnrs.push(pixelScores(await restorePhoto(MODEL, photo, photo), photo).psnr);
    atLeast(report(MODEL, { worst: Math.min(...psnrs), mean: mean(psnrs) }).worst, 35, 'the worst PSNR');
  });

  test('grey stays grey', async () => {
    const chromas = [];
    for (const [index, grey] of (await kodak()).map(greyOf).entries())
      chromas.push(chromaOf(await restorePhoto(MODEL, darkened(grey, DARKENED[index % 3], index), grey)));
    // A difference of about 1 is the least that can be seen.
    expect(report(MODEL, { chroma: mean(chromas) }).chroma).toBeLessThan(1);
  });

  test('night_run', async () => {
    const { picture } = await restore(await openRecording('look/night_run'), {
      model: MODEL,
      brightness: 0.4,
    });
    const { whiteShare, levels } = report(MODEL, tonesOf(picture));
    expect.soft(whiteShare).toBeLessThan(0.08);
    expect.soft(levels).toBeGreaterThan(128);
  });
});

describe('darkened', () => {
  test('Kodak24', async () => {
    const { own, another, none, gain } = report(MODEL, {
      own: await scoreKodak(MODEL, DARKENED, 'own'),
      another: await scoreKodak(MODEL, DARKENED, 'another'),
      none: await scoreKodak(MODEL, DARKENED, 'none'),
      gain: await scoreKodak('gain', DARKENED, 'none'),
    });
    atLeast(own - another, 2, "what a scene's own events add over another's");
    atLeast(none, gain, 'PSNR without events');
  });

  test('Vid4', async () => {
    const { withoutEvents, gain, ...synthesised } = report(MODEL, {
      ...(await scoreVideo({ model: MODEL })),
      withoutEvents: await scoreVideo({ model: MODEL, useEvents: false }),
      gain: await scoreVideo({ model: 'gain' }),
    });
    atLeast(synthesised.psnr - withoutEvents.psnr, 0, 'what synthesised events add');
    for (const { psnr, flicker } of [synthesised, withoutEvents]) {
      atLeast(psnr, gain.psnr, 'PSNR');
      expect.soft(flicker, "flicker against gain's").toBeLessThanOrEqual(gain.flicker);
    }
  });
});

/** Release 0.4.1's PSNR on LOL, over-exposed Empa, mild Kodak24, darkened Kodak24 and darkened Vid4. */
const RELEASED = {
  'see-net': [23.92, 23.07, 37.31, 31.09],
  'event-scam': [24.51, 24.16, 36.75, 31.15],
  'event-restormer': [25.25, 22.95, 38.44, 31.41],
  'event-fuse': [24.84, 23.65, 38.37, 31.98],
  evlcd: [25.11, 23.61, 36.73, 30.95],
  refm: [24.92, 21.55, 38.57, 31.52],
  'see-splitnet': [23.34, 23.87, 36.84, 31.34],
  'llve-seg': [23.2, 19.64, 37.63, 30.57, 30.17],
};
const OTHER_SETS = Object.entries({
  LOL: async (model) => (await scorePairs(PAIRS.LOL(), model)).psnr,
  'over-exposed Empa': async (model) => (await scorePairs(PAIRS['over-exposed Empa'](), model)).psnr,
  'mild Kodak24': (model) => scoreKodak(model, [MILDLY_DARKENED], 'own'),
  'darkened Kodak24': (model) => scoreKodak(model, DARKENED, 'own'),
  'darkened Vid4': async (model) => (await scoreVideo({ model }, everyFourth)).psnr,
});

describe('systems', () => {
  test.each(Object.keys(RELEASED))('%s on under-exposed Empa', async (model) => {
    atLeast(report(model, await scorePairs(PAIRS['under-exposed Empa'](), model)).psnr, 25.5, 'PSNR');
  });
});

describe('kept', () => {
  const cases = Object.entries(RELEASED).flatMap(([model, scores]) =>
    scores.map((released, set) => [model, ...OTHER_SETS[set], released]),
  );
  test.each(cases)('%s on %s', async (model, _, psnrOf, released) => {
    atLeast(report(model, { psnr: await psnrOf(model), released }).psnr, released - 1, 'PSNR');
  });
});
