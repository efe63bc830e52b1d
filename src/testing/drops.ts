import { UNWATCHED } from '../contract/task';
import { ALL_TIME } from '../events/window';
import { openFiles } from '../formats/open';
import { rowsOf } from './synthetic';

/** Opens files, given by path, as a drop does. */
export async function drop(files, choices = {}) {
  const blobs = Object.entries(files).map(([path, data]) => ({ path, blob: new Blob([data]) }));
  const { recording, report } = await openFiles(blobs, choices, UNWATCHED);
  return {
    recording,
    notes: () => [...report.notes].join('\n'),
    decision: (id) => report.decisions.find((decision) => decision.id === id),
    rows: async (range = ALL_TIME) => rowsOf(await recording.events.between(range, UNWATCHED)),
    rowsOfFrame: async (frame) => rowsOf(await recording.events.ofFrame(frame, 'around', UNWATCHED)),
    names: () => Array.from({ length: recording.frames.count }, (_, index) => recording.frames.name(index)),
  };
}

export async function readRows(data, path = 'events.bin') {
  return (await drop({ [path]: data })).rows();
}
