import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const BIN = fileURLToPath(new URL('../../bin/evlux.js', import.meta.url));

export async function finished(child) {
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout, stderr };
}

export const startEvlux = (...args) => spawn(process.execPath, [BIN, ...args.map(String)]);

/** Runs the built command. */
export const evlux = (...args) => finished(startEvlux(...args));

/** A folder with these files, and a function that gives paths in it. `cleanUp` is the test runner's hook. */
export function scratchFolder(files, cleanUp) {
  const folder = mkdtempSync(join(tmpdir(), 'evlux-test-'));
  cleanUp(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
  return (...parts) => join(folder, ...parts);
}
