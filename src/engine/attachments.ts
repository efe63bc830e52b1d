/** What is added for one visit, to score with: folders of results, and the weights of LPIPS. */
import type { Attached, Attachment } from '../contract/messages';
import type { Task } from '../contract/task';
import { readResults, recogniseResults } from '../formats/results/reading';
import { namesOfFrame, type ResultSet } from '../formats/results/result-set';
import { sourceFile } from '../formats/source-file';
import { CHECKPOINT_NAME } from '../models/import/names';
import type { Engine } from './engine';

function describe(
  { library, recordingIfOpen: recording }: Engine,
  results: ResultSet,
): Attached['results'][number] {
  const names = Array.from({ length: recording?.frames.count ?? 0 }, (_, frame) => frame).flatMap((frame) =>
    !recording || results.find(recording, namesOfFrame(recording, frame)) ? [] : recording.frames.name(frame),
  );
  return {
    id: library.addResults(results),
    name: results.name,
    pictures: results.files.length,
    lacks: names,
  };
}

/** Takes nothing from a drop that is meant as a recording or a model. */
export async function attach(engine: Engine, attachment: Attachment, task: Task): Promise<Attached> {
  const { files, as } = attachment;
  const weights: number[] = [];
  if (as !== 'results' && files.every(({ path }) => CHECKPOINT_NAME.test(path)))
    for (const [index, file] of files.entries())
      if (await engine.lpips.take(sourceFile(file))) weights.push(index);
  if (weights.length > 0 || as === 'weights') return { weights, results: [] };
  const sets = as
    ? [await readResults(attachment, task)]
    : await recogniseResults(attachment, engine.recordingIfOpen, task);
  return { weights, results: sets.map((results) => describe(engine, results)) };
}
