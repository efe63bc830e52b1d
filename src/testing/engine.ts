import { DEFAULT_SETTINGS } from '../contract/settings';
import { UNWATCHED } from '../contract/task';
import { Engine } from '../engine/engine';
import { filledForm } from '../models/import/form';
import { blobsOf } from './drops';
import { nodePlatform } from './node-platform';

export const settings = (changes) => ({ ...DEFAULT_SETTINGS, ...changes });

export { blobsOf };

/** The real engine with these files open. `restore` takes changes to the default settings. */
export async function openEngine(files, choices = {}) {
  const engine = new Engine(await nodePlatform());
  await engine.open(1, { files: blobsOf(files), choices }, DEFAULT_SETTINGS, UNWATCHED);
  const restore = async (changes) => {
    const result = await engine.restore(settings(changes), UNWATCHED);
    return { ...result, picture: await result.output.read() };
  };
  return { engine, restore };
}

/** What `evlux.addModel` does. Gives the form's draft, if there was one, and the model's id. */
export async function addModel({ library }, files, changes = {}) {
  const blobs = blobsOf(files);
  const { draft, added } = await library.add(blobs, undefined, UNWATCHED);
  if (!draft) return { id: added };
  return { draft, id: (await library.add(blobs, filledForm(draft, changes), UNWATCHED)).added };
}
