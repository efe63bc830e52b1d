/** From dropped files to sets of results. */

import { groupBy } from '../../contract/group-by';
import type { Task } from '../../contract/task';
import { FileError, reading } from '../errors';
import { showSameScene } from '../folders/likeness';
import { isPairedFolder } from '../folders/references';
import { readImage } from '../image/reader';
import { LIMITS } from '../limits';
import type { Dropped } from '../open';
import { folderOf, hasImageName, hasZipName, isLitter, nameOf } from '../paths';
import type { Recording } from '../recording';
import { type SourceFile, sourceFile } from '../source-file';
import { fileOfTree, listBelow } from '../tree/tree';
import { namesOfFrame, ResultSet } from './result-set';
import { isPrediction, isSeeFolder } from './see-names';

export type ResultFiles = Pick<Dropped, 'files' | 'tree'>;

/** What a script leaves beside its pictures. */
const LOG = /\.(txt|csv|json|log|md|ya?ml)$/i;
const FRAMES_COMPARED = 3;

function holdsOnlyPictures(files: { path: string }[]): boolean {
  return files.every(({ path }) => hasImageName(path) || LOG.test(path) || isLitter(path));
}

/** A zip's members lie in a folder of its name. */
async function filesOf({ files, tree }: ResultFiles, task: Task): Promise<SourceFile[]> {
  if (tree)
    return (await listBelow(tree, '', task, LIMITS.filesPerDrop)).paths.map((path) => fileOfTree(tree, path));
  const listed = files.map(sourceFile).filter(({ path }) => !isLitter(path));
  const members: SourceFile[][] = [];
  for (const zip of listed.filter(({ path }) => hasZipName(path))) {
    const { zipMembers } = await import('../zip/members');
    const folder = `${zip.path.slice(0, -'.zip'.length)}/`;
    members.push(await reading(zip.path, async () => zipMembers(await zip.open(), folder, task)));
  }
  return listed.filter(({ path }) => !hasZipName(path)).concat(members.flat());
}

function byTopFolder(files: SourceFile[]): Map<string, SourceFile[]> {
  return groupBy(
    files.filter(({ path }) => hasImageName(path) && !isLitter(path)),
    ({ path }) => folderOf(path).split('/')[0],
  );
}

function asOneSet(files: SourceFile[]): ResultSet {
  const tops = [...byTopFolder(files).keys()];
  return new ResultSet((tops.length === 1 && tops[0]) || 'Results', files);
}

/** For files that the user has said are one method's results. */
export async function readResults(
  dropped: ResultFiles & { folder?: string },
  task: Task,
): Promise<ResultSet> {
  const files = await filesOf(dropped, task);
  return asOneSet(dropped.folder === undefined ? files : (byTopFolder(files).get(dropped.folder) ?? []));
}

function isSubmission({ files }: ResultSet): boolean {
  return files.every(({ path }) => isPrediction(path) && isSeeFolder(nameOf(folderOf(path))));
}

/** Names such as 0001.png meet by chance, so the pictures have to show the frames' scenes, and not be the frames. */
async function restores(results: ResultSet, recording: Recording): Promise<boolean> {
  const { frames, reference } = recording;
  const paired: { frame: number; file: SourceFile }[] = [];
  for (let frame = 0; frame < frames.count; frame++) {
    const file = results.find(recording, namesOfFrame(recording, frame));
    if (file) paired.push({ frame, file });
  }
  const some = paired.filter((_, index) => index % Math.ceil(paired.length / FRAMES_COMPARED) === 0);
  let alike = 0;
  for (const { frame, file } of some) {
    const [picture, input] = [await readImage(file), await frames.read(frame)];
    if (picture.rgba.every((value, index) => value === input.rgba[index])) return false;
    if (showSameScene(picture, (await reference?.read(frame)) ?? input)) alike++;
  }
  return 2 * alike > some.length;
}

/** The sets of results in a drop, if that is all that it holds. Anything else is for opening as a recording. */
export async function recogniseResults(
  dropped: ResultFiles,
  recording: Recording | undefined,
  task: Task,
): Promise<ResultSet[]> {
  if (!holdsOnlyPictures(dropped.files.filter(({ path }) => !hasZipName(path)))) return [];
  const fits = async (results: ResultSet): Promise<boolean> =>
    isSubmission(results) || (recording !== undefined && (await restores(results, recording)));
  try {
    const files = await filesOf(dropped, task);
    const tops = byTopFolder(files);
    const isDataSet = files.some(({ path }) => folderOf(path).split('/').some(isPairedFolder));
    if (tops.size === 0 || tops.has('') || isDataSet || !holdsOnlyPictures(files)) return [];
    const each = [...tops].map(([name, own]) => new ResultSet(name, own));
    let areMethods = each.length > 1 && !each.some(({ name }) => isSeeFolder(name));
    for (const results of each) areMethods &&= await fits(results);
    if (areMethods) return each;
    const whole = asOneSet(files);
    return (await fits(whole)) ? [whole] : [];
  } catch (error) {
    // Opening it as a recording says what is wrong with the file.
    if (error instanceof FileError) return [];
    throw error;
  }
}
