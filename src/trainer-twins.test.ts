import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { twinInputs, withOutputs } from './testing/trainer-twins';

const PATH = 'e2e/fixtures/trainer-twins.json';

if (process.env.EVLUX_UPDATE_FIXTURES) {
  writeFileSync(PATH, JSON.stringify(withOutputs(twinInputs())));
  execSync(`npx biome format --write ${PATH}`);
}

const stored = JSON.parse(readFileSync(PATH, 'utf8'));
const computed = withOutputs(stored);

test.each(['anchored', 'voxels', 'synthesis', 'darkening', 'matching'])(
  'the app gives the %s that the trainer is held to',
  (kind) => {
    expect(stored[kind].length).toBeGreaterThan(1);
    expect(computed[kind]).toEqual(stored[kind]);
  },
);
