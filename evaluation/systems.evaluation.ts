/** Scores the models whose weights have changed, or all under EVLUX_ALL, and rewrites the table. */
import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fingerprintOf, IDS, measure, PAGE, recordOf, table } from './table';

/** Release 0.4.1's PSNR on these sets. */
const RELEASED_SETS = ['LOL', 'over-exposed Empa', 'mild Kodak24', 'darkened Kodak24', 'darkened Vid4'];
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

describe('systems', () => {
  const stale = IDS.filter(
    (model) => process.env.EVLUX_ALL || recordOf(model).fingerprint !== fingerprintOf(model),
  );
  test.each(stale.toReversed())('%s', async (model) => {
    const record = await measure(model);
    writeFileSync(`models/${model}/scores.json`, `${JSON.stringify(record, undefined, 2)}\n`);
    if (!RELEASED[model]) return;
    expect.soft(record.scores['under-exposed Empa'].psnr).toBeGreaterThanOrEqual(25.5);
    for (const [index, released] of RELEASED[model].entries())
      expect
        .soft(record.scores[RELEASED_SETS[index]].psnr, RELEASED_SETS[index])
        .toBeGreaterThanOrEqual(released - 1);
  });

  test('the table', () => {
    const generated = /(?<=<!-- table -->\n).*(?=\n<!-- \/table -->)/s;
    const page = readFileSync(PAGE, 'utf8');
    expect(page).toMatch(generated);
    writeFileSync(PAGE, page.replace(generated, table));
  });
});
