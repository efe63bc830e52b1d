import { DEFAULT_SETTINGS } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import { Engine } from '../engine/engine';
import { nodePlatform } from './node-platform';

/** The real engine with these files open. `restore` takes changes to the default settings. */
export async function openEngine(files, choices = {}) {
  const engine = new Engine(await nodePlatform());
  const blobs = Object.entries(files).map(([path, data]) => ({ path, blob: new Blob([data]) }));
  await engine.open(1, { files: blobs, choices }, DEFAULT_SETTINGS, UNWATCHED);
  const restore = async (changes) => {
    const result = await engine.restore({ ...DEFAULT_SETTINGS, ...changes }, UNWATCHED);
    return { ...result, picture: await result.output.read() };
  };
  return { engine, restore };
}
