/** Every figure comes from the built `evlux` command. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_SETTINGS } from '../src/contract/settings';
import { evlux } from '../src/testing/command';
import { filesUnder } from '../src/testing/shared-data';
import { readPicture } from './media';

/** The model that is held to the default model's targets. */
export const MODEL = process.env.EVLUX_MODEL ?? DEFAULT_SETTINGS.model;

async function run(...args) {
  const threads = process.env.EVLUX_THREADS ? ['--threads', process.env.EVLUX_THREADS] : [];
  const { code, stdout, stderr } = await evlux(...args, ...threads);
  if (code !== 0) throw new Error(stderr);
  return stdout;
}

/** The model's means, with its `rows`. */
export async function scored(input, model, ...options) {
  const { methods, frames } = JSON.parse(await run('score', input, '--model', model, '--json', ...options));
  return { ...methods[0], rows: frames };
}

/** The pictures, in the order of their names. */
export async function restored(input, model, ...options) {
  const out = mkdtempSync(join(tmpdir(), 'evlux-pictures-'));
  try {
    await run('restore', input, '--model', model, '--out', out, ...options);
    return await Promise.all(filesUnder(out).map((path) => readPicture(path)));
  } finally {
    rmSync(out, { recursive: true });
  }
}
