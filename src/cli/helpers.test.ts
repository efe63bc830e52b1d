import { readdirSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { evlux, scratchFolder } from '../testing/command';
import { png } from '../testing/image-files';
import { scene } from '../testing/synthetic';

test('a run that is shared among processes gives what one process gives, and names what it leaves out', async () => {
  const files = Array.from({ length: 55 }, (_, shift) => [
    [
      `in/low/${shift}.png`,
      png(scene(24, 16, { shift, gain: 0.1 })).subarray(0, shift === 40 ? 60 : undefined),
    ],
    [`in/high/${shift}.png`, png(scene(24, 16, { shift }))],
  ]);
  const at = scratchFolder(Object.fromEntries(files.flat()), onTestFinished);
  const runs = [];
  for (const threads of [1, 2]) {
    const options = [at('in'), '--model', 'curve', '--threads', threads];
    const out = at(`out-${threads}`);
    const [scored, restored] = [
      await evlux('score', ...options, '--json'),
      await evlux('restore', ...options, '--out', out),
    ];
    expect([scored.code, restored.code], restored.stderr).toEqual([3, 3]);
    expect(restored.stderr).toMatch(/40\.png.*Wrote 54 pictures to \S+\.\n$/s);
    runs.push([
      JSON.parse(scored.stdout).methods,
      readdirSync(out).map((name) => readFileSync(`${out}/${name}`)),
    ]);
  }
  expect(runs[1]).toEqual(runs[0]);
});
