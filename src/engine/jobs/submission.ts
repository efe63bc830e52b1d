/** The zip that the SEE Challenge takes on CodaBench. Its scorer pairs by order, so no frame may be amiss. */

import type { Job, SubmissionSpec } from '../../contract/jobs';
import type { Task } from '../../contract/task';
import { encodePng } from '../../formats/image/writer';
import { safeName } from '../../formats/paths';
import { finalFrames, frameKey, seeFolderOf } from '../../formats/results/see-names';
import { Archive } from '../../formats/zip/writer';
import type { Frame } from '../../imaging/frame';
import type { Engine } from '../engine';
import type { DatasetPair, PairListing } from './dataset-pairs';
import { parseFrameList } from './frame-list';
import { type PictureFile, type PicturePart, pictureFiles } from './picture-files';

function folderName({ see, label }: DatasetPair): string {
  if (!see) throw new Error(`${label} is not from SEE-600K, so it has no place in a submission.`);
  if (!see.group)
    throw new Error('A submission names its folders by group. Open the group’s folder, or the one above it.');
  if (!see.mapping)
    throw new Error(`${see.group}/exposure_state.json does not say how ${see.input} was lit.`);
  return seeFolderOf(see);
}

/** The final phase's frames, or those of the validation phase's list. */
export function planSubmission(pairs: DatasetPair[], { settings, frameList }: SubmissionSpec): PicturePart[] {
  const byName = new Map(pairs.filter(({ see }) => see).map((pair) => [folderName(pair), pair]));
  if (byName.size === 0) throw new Error('A submission needs SEE-600K groups, with their JSON files.');
  const partOf = (name: string, pair: DatasetPair, frames: number[]): PicturePart => ({
    pair,
    frames,
    pathOf: (frame) => `${name}/${frameKey(pair.names[frame])}_p0_${safeName(settings.model)}.png`,
  });
  if (frameList === undefined)
    return [...byName].map(([name, pair]) => partOf(name, pair, finalFrames(pair.names)));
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
    return partOf(name, pair, frames);
  });
}

export function assertSubmittable(
  file: PictureFile,
): asserts file is Extract<PictureFile, { picture: Frame }> {
  if ('problem' in file) throw new Error(file.problem);
  if (file.isReduced) throw new Error(`${file.path} is too large for this model, and would be reduced.`);
}

export async function* submission(
  engine: Engine,
  listing: PairListing,
  spec: SubmissionSpec,
  task: Task,
): Job {
  const parts = planSubmission(yield* listing, spec);
  const archive = new Archive();
  for await (const file of pictureFiles(engine, parts, { ...spec.settings, fromReference: true }, task)) {
    assertSubmittable(file);
    await archive.add(file.path, encodePng(file.picture, file.description));
    yield { fraction: file.fraction };
  }
  yield { file: await archive.finish() };
}
