/** What no script can read from the app. e2e/cpu/awkward.spec.ts checks the rest of these cases. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drop, filesIn } from '../testing/drops';
import { DATA, hasData, WITHOUT_DATA } from '../testing/shared-data';

test("the awkward drops' frames have their right times", async ({ skip }) => {
  skip(!hasData, WITHOUT_DATA);
  const cases = Object.entries(JSON.parse(readFileSync(`${DATA}/awkward/expected.json`, 'utf8')));
  const timed = cases.filter(([, { right }]) => right.frame_times_us);
  expect(timed.length).toBeGreaterThanOrEqual(6);
  for (const [name, { right }] of timed) {
    const files = filesIn(`${DATA}/awkward/${name}`);
    // HDF5 needs a browser, and the times come from a list.
    const { recording } = await drop(files, name.startsWith('dsec') ? { pairing: 'none' } : {});
    expect([name, recording.times]).toEqual([name, right.frame_times_us]);
  }
});
