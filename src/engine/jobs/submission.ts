/** The zip that the SEE Challenge takes on CodaBench. Its scorer pairs by order, so no frame may be amiss. */

import type { Job, SubmissionSpec } from '../../contract/jobs';
import type { Task } from '../../contract/task';
import { encodePng } from '../../formats/image/writer';
import { safeName } from '../../formats/paths';
import { Archive } from '../../formats/zip/writer';
import type { Engine } from '../engine';
import { describeOutput, describeRun } from '../exports/description';
import { type DatasetPair, listPairs } from './dataset-pairs';
import { eachFrame } from './each-frame';
import { frameKey, parseFrameList } from './frame-list';

interface Folder {
  name: string;
  pair: DatasetPair;
  frames: number[];
}

const FINAL_PHASE_STEP = 10;

function folderName({ see, label }: DatasetPair): string {
  if (!see) throw new Error(`${label} is not from SEE-600K, so it has no place in a submission.`);
  if (!see.group)
    throw new Error('A submission names its folders by group. Open the group’s folder, or the one above it.');
  if (!see.mapping)
    throw new Error(`${see.group}/exposure_state.json does not say how ${see.input} was lit.`);
  return [see.group, see.mapping, see.input, see.reference].join('-');
}

/** Like the authors' loader, this leaves out the first and last frame. The final test set withholds its references. */
function usualFrames({ names, hasReference }: DatasetPair): number[] {
  return [...names.keys()].slice(1, -1).filter((_, place) => hasReference || place % FINAL_PHASE_STEP === 0);
}

function planFolders(pairs: DatasetPair[], frameList: string | undefined): Folder[] {
  const byName = new Map(pairs.filter(({ see }) => see).map((pair) => [folderName(pair), pair]));
  if (byName.size === 0) throw new Error('A submission needs SEE-600K groups, with their JSON files.');
  if (frameList === undefined)
    return [...byName].map(([name, pair]) => ({ name, pair, frames: usualFrames(pair) }));
  return [...parseFrameList(frameList)].map(([name, wanted]) => {
    const pair = byName.get(name);
    if (!pair) throw new Error(`The frame list names ${name}, which the open data does not hold.`);
    const places = new Map(pair.names.map((each, index) => [frameKey(each), index]));
    const frames = [...wanted].map((key) => {
      const frame = places.get(key);
      if (frame === undefined)
        throw new Error(`The frame list names ${key} in ${name}, which has no such frame.`);
      return frame;
    });
    return { name, pair, frames };
  });
}

export async function* submission(engine: Engine, { settings, frameList }: SubmissionSpec, task: Task): Job {
  const folders = planFolders(yield* listPairs(engine.openRecording, 'dataset', task), frameList);
  const model = engine.library.summary(settings.model);
  const archive = new Archive();
  for await (const { part, fraction, restore } of eachFrame(
    engine,
    folders,
    [{ ...settings, fromReference: true }],
    task,
  )) {
    const [{ input, summary, output }] = await restore();
    const { name, reducedFrom } = input.summary;
    if (reducedFrom) throw new Error(`${name} is too large for this model, and would be reduced.`);
    const description = {
      ...describeRun(model, settings, engine.backend.kind, summary),
      ...describeOutput(summary),
    };
    await archive.add(
      `${part.name}/${frameKey(name)}_p0_${safeName(model.id)}.png`,
      encodePng(await output.read(), description),
    );
    yield { fraction };
  }
  yield { file: await archive.finish() };
}
