/** Every quality target, measured afresh. The first word of a test's name is its group. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DATA, hasData, WITHOUT_DATA } from '../src/testing/shared-data';
import { MODEL, restored, scored } from './command';
import { chromaOf, mean, tonesOf } from './measures';
import { scoreRealEvents } from './real-events';
import { report } from './report';
import { chromaOfPairs, scoreKodak, scoreMiddleFrames, scorePairs } from './scores';
import { DARKENED, greyKodakSet, MILDLY_DARKENED, untouchedKodakSet } from './sets';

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
    const at = (scale) => scorePairs('LOL', MODEL, { scale });
    const figures = report(MODEL, {
      ...(await at(1)),
      ...(await chromaOfPairs('LOL', MODEL)),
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
    const figures = report(MODEL, {
      ...(await scorePairs(name, MODEL)),
      ...(await chromaOfPairs(name, MODEL)),
    });
    expect(figures.pictures).toBe(count);
    atLeast(figures.psnr, least, 'PSNR');
    expect
      .soft(Math.abs(figures.chroma / figures.referenceChroma - 1), "chroma against the references'")
      .toBeLessThanOrEqual(0.15);
  });

  test('mild Kodak24', async () => {
    const psnrWith = async (whose) => (await scoreKodak(MODEL, MILDLY_DARKENED, whose)).psnr;
    const { psnr, withoutEvents } = report(MODEL, {
      psnr: await psnrWith('own'),
      withoutEvents: await psnrWith('none'),
    });
    atLeast(psnr, 36.3, 'PSNR');
    atLeast(withoutEvents, 36.3, 'PSNR without events');
  });

  test('a sharp photo at its own mean', async () => {
    const psnrs = (await scored(await untouchedKodakSet(), MODEL)).rows.map(({ psnr }) => psnr);
    atLeast(report(MODEL, { worst: Math.min(...psnrs), mean: mean(psnrs) }).worst, 35, 'the worst PSNR');
  });

  test('grey stays grey', async () => {
    const chromas = (await restored(await greyKodakSet(), MODEL)).map(chromaOf);
    // A difference of about 1 is the least that can be seen.
    expect(report(MODEL, { chroma: mean(chromas) }).chroma).toBeLessThan(1);
  });

  test('night_run', async () => {
    const [picture] = await restored(join(DATA, 'recordings/look/night_run'), MODEL, '--brightness', 0.4);
    const { whiteShare, levels } = report(MODEL, tonesOf(picture));
    expect.soft(whiteShare).toBeLessThan(0.08);
    expect.soft(levels).toBeGreaterThan(128);
  });
});

describe('darkened', () => {
  test('Kodak24', async () => {
    const { own, another, none, gain } = report(MODEL, {
      own: (await scoreKodak(MODEL, DARKENED, 'own')).psnr,
      another: (await scoreKodak(MODEL, DARKENED, 'another')).psnr,
      none: (await scoreKodak(MODEL, DARKENED, 'none')).psnr,
      gain: (await scoreKodak('gain', DARKENED, 'none')).psnr,
    });
    atLeast(own - another, 2, "what a scene's own events add over another's");
    atLeast(none, gain, 'PSNR without events');
  });

  test('Vid4', async () => {
    const { withoutEvents, gain, ...synthesised } = report(MODEL, {
      ...(await scoreMiddleFrames(MODEL)),
      withoutEvents: await scoreMiddleFrames(MODEL, '--no-events'),
      gain: await scoreMiddleFrames('gain'),
    });
    atLeast(synthesised.psnr - withoutEvents.psnr, 0, 'what synthesised events add');
    for (const { psnr, flicker } of [synthesised, withoutEvents]) {
      atLeast(psnr, gain.psnr, 'PSNR');
      expect.soft(flicker, "flicker against gain's").toBeLessThanOrEqual(gain.flicker);
    }
  });
});
