/** The zip that the SEE Challenge takes on CodaBench. Its scorer pairs by order, so no frame may be amiss. */

import type { Job } from '../../contract/jobs';
import type { Settings } from '../../contract/settings';
import type { Task } from '../../contract/task';
import { encodePng } from '../../formats/image/writer';
import { safeName } from '../../formats/paths';
import { Archive } from '../../formats/zip/writer';
import type { Context } from '../../worker/queue';
import { type DatasetPair, listPairs } from './dataset-pairs';
import { frameKey, parseFrameList } from './frame-list';

export interface SubmissionSpec {
  request: Settings;
  /** The text of the authors' list, for the validation phase. */
  frameList?: string;
  description: object;
}

interface Folder {
  name: string;
  take: DatasetPair;
  frames: number[];
}

function folderName({ see, label }: DatasetPair): string {
  if (!see) throw new Error(`${label} is not from SEE-600K, so it has no place in a submission.`);
  if (!see.group)
    throw new Error('A submission names its folders by group. Open the group’s folder, or the one above it.');
  if (!see.mapping)
    throw new Error(`${see.group}/exposure_state.json does not say how ${see.input} was lit.`);
  return [see.group, see.mapping, see.input, see.reference].join('-');
}

function planFolders(takes: DatasetPair[], frameList: string | undefined): Folder[] {
  const byName = new Map(takes.filter(({ see }) => see).map((take) => [folderName(take), take]));
  if (byName.size === 0) throw new Error('A submission needs SEE-600K groups, with their JSON files.');
  // Like the authors' loader, this leaves out each pair's first and last frame.
  if (frameList === undefined)
    return [...byName].map(([name, take]) => ({ name, take, frames: [...take.names.keys()].slice(1, -1) }));
  return [...parseFrameList(frameList)].map(([name, wanted]) => {
    const take = byName.get(name);
    if (!take) throw new Error(`The frame list names ${name}, which the open data does not hold.`);
    const places = new Map(take.names.map((each, index) => [frameKey(each), index]));
    const frames = [...wanted].map((key) => {
      const frame = places.get(key);
      if (frame === undefined)
        throw new Error(`The frame list names ${key} in ${name}, which has no such frame.`);
      return frame;
    });
    return { name, take, frames };
  });
}

export async function* submission(
  context: Context,
  { request, frameList, description }: SubmissionSpec,
  task: Task,
): Job {
  const folders = planFolders(yield* listPairs(context.session, 'dataset', task), frameList);
  const total = folders.reduce((count, { frames }) => count + frames.length, 0);
  const archive = new Archive();
  let done = 0;
  for (const { name, take, frames } of folders) {
    const { recording, close } = await take.open();
    const pipeline = context.lend();
    try {
      for (const frame of frames) {
        const order = { ...request, frame, fromReference: true };
        const moment = await pipeline.seek(recording, order, task);
        if (moment.reducedFrom)
          throw new Error(`${moment.name} is too large for this model, and would be reduced.`);
        const { bitmap, summary } = await pipeline.restore(order, task);
        bitmap.close();
        const png = encodePng(await pipeline.output(), { ...description, brightness: summary.brightness });
        await archive.add(`${name}/${frameKey(moment.name)}_p0_${safeName(request.model)}.png`, png);
        yield { fraction: ++done / total };
      }
    } finally {
      context.takeBack(pipeline);
      close?.();
    }
  }
  yield { file: await archive.finish() };
}
