import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { UNWATCHED } from '../contract/task';
import { ALL_TIME } from '../events/window';
import { exposureOf } from '../formats/exposures';
import { openDropped } from '../formats/open';
import { filesUnder } from './shared-data';
import { rowsOf } from './synthetic';

export const blobsOf = (files) =>
  Object.entries(files).map(([path, data]) => ({ path, blob: new Blob([data]) }));

/** Opens files, given by path, as a drop does. `open` are the files of the drop before. */
export async function drop(files, choices = {}, open) {
  const earlier = open && { files: blobsOf(open), choices: {} };
  const { recording, report, leftOut } = await openDropped(
    { files: blobsOf(files), choices, earlier },
    UNWATCHED,
  );
  return {
    recording,
    leftOut,
    notes: () => [...report.notes].join('\n'),
    decision: (id) => report.decisions.find((decision) => decision.id === id),
    rows: async (range = ALL_TIME) => rowsOf(await recording.events.between(range, UNWATCHED)),
    rowsOfFrame: async (frame) => rowsOf(await recording.events.ofFrame(frame, 'around', UNWATCHED)),
    exposures: () => Promise.all(recording.times.map((_, frame) => exposureOf(recording, frame, UNWATCHED))),
    names: () => Array.from({ length: recording.frames.count }, (_, index) => recording.frames.name(index)),
  };
}

/** A folder on disk, as the files of a drop. */
export function filesIn(folder) {
  return Object.fromEntries(filesUnder(folder).map((path) => [relative(folder, path), readFileSync(path)]));
}

export async function readRows(data, path = 'events.bin') {
  return (await drop({ [path]: data })).rows();
}
