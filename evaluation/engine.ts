/** The app's own engine, on its CPU back end. */
import { openAsBlob } from 'node:fs';
import { join, relative } from 'node:path';
import { DEFAULT_DEGRADATION } from '../src/contract/degradation';
import { DEFAULT_SETTINGS } from '../src/contract/settings';
import { UNWATCHED } from '../src/contract/task';
import { degrade } from '../src/engine/degrade/degrade';
import { Engine } from '../src/engine/engine';
import { Restorer } from '../src/engine/restorer';
import { openFiles } from '../src/formats/open';
import { nominalTimes } from '../src/formats/recording';
import { nodePlatform } from '../src/testing/node-platform';
import { DATA, filesUnder } from '../src/testing/shared-data';

/** The model that is held to the default model's targets. */
export const MODEL = process.env.EVLUX_MODEL ?? DEFAULT_SETTINGS.model;

const { graphs, library, backend } = new Engine(await nodePlatform());
// No frame is seen twice, so nothing is cached.
const restorer = new Restorer(graphs, library);

/** B is the reference's mean where there is a reference. */
export async function restore(recording, changes) {
  const { input, output, summary } = await restorer.restore(
    recording,
    { ...DEFAULT_SETTINGS, ...changes },
    UNWATCHED,
  );
  return { input: input.frame, reference: input.reference, summary, picture: await output.read() };
}

/** As a drop of that folder of data/recordings opens it. */
export async function openRecording(folder) {
  const root = join(DATA, 'recordings', folder);
  const files = filesUnder(root).map(async (path) => ({
    path: relative(root, path),
    blob: await openAsBlob(path),
  }));
  return (await openFiles(await Promise.all(files), {}, UNWATCHED)).recording;
}

/** By the app's Degrade, with the recording's own events. */
export function degraded(recording, { light, ...changes }) {
  return degrade(
    recording,
    { ...DEFAULT_DEGRADATION, stops: Math.log2(light), ...changes },
    backend,
    UNWATCHED,
  );
}

/** One picture or a sequence. `read` gives an input, so that only those that are used get made. */
export function recordingOf(count, read, references, rest = {}) {
  const track = (frameAt) => ({ count, name: String, read: async (index) => frameAt(index) });
  return {
    name: 'evaluation',
    isSequence: count > 1,
    times: nominalTimes(count),
    frames: track(read),
    reference: references && track((index) => references[index]),
    ...rest,
  };
}
