import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect } from 'vitest';

const FILE = 'test-results/evaluation.json';
const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(3)) : value);

function linesOf(figures, label) {
  const entries = Object.entries(figures);
  const own = entries
    .filter(([, value]) => typeof value !== 'object')
    .map(([name, value]) => `${name} ${rounded(name, value)}`);
  const inner = entries.flatMap(([name, value]) => (typeof value === 'object' ? linesOf(value, name) : []));
  return own.length > 0 ? [`${label}: ${own.join(', ')}`, ...inner.map((line) => `  ${line}`)] : inner;
}

/** Prints the running test's figures, and files them beside those of earlier runs. */
export function report(model, figures) {
  const name = `${expect.getState().currentTestName} [${model}]`;
  process.stdout.write(`${linesOf({ ...figures }, name).join('\n')}\n`);
  const earlier = existsSync(FILE) ? JSON.parse(readFileSync(FILE, 'utf8')) : {};
  mkdirSync(dirname(FILE), { recursive: true });
  const all = { ...earlier, [name]: { measuredAt: new Date().toISOString(), ...figures } };
  writeFileSync(FILE, `${JSON.stringify(all, rounded, 2)}\n`);
  return figures;
}
