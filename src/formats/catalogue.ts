/** The scenes of a drop: those that have been listed, and the folders that have not. */
import type { Task } from '../contract/task';
import { classify, type Entry, problemOf } from './folders/classify';
import { Drop } from './folders/drop';
import { findScenes, type Scene } from './folders/scenes';
import { expandStacks } from './folders/stacks';
import { assertFileCount } from './limits';
import { isLitter } from './paths';
import { type SourceBlob, type SourceFile, sourceFile } from './source-file';
import { listPart, listWhole, type Part } from './tree/parts';
import { type FileTree, fileOfTree } from './tree/tree';
import { expandArchives } from './zip/expand';

export interface Catalogue {
  drop: Drop;
  /** The likeliest first. */
  scenes: Scene[];
  unlisted: string[];
}

async function entriesOf(files: SourceFile[], task: Task): Promise<Entry[]> {
  return expandStacks(await expandArchives(await classify(files, task), task), task);
}

export async function catalogueOf(entries: Entry[], unlisted: string[] = []): Promise<Catalogue> {
  const drop = new Drop(entries);
  return { drop, unlisted, scenes: await findScenes(drop) };
}

export async function catalogueFiles(blobs: SourceBlob[], task: Task): Promise<Catalogue> {
  assertFileCount(blobs.length);
  return catalogueOf(
    await entriesOf(
      blobs.map(sourceFile).filter(({ path }) => !isLitter(path)),
      task,
    ),
  );
}

async function cataloguePart(tree: FileTree, { paths, unlisted }: Part, task: Task): Promise<Catalogue> {
  return catalogueOf(
    await entriesOf(
      paths.map((path) => fileOfTree(tree, path)),
      task,
    ),
    unlisted,
  );
}

/** Every part in turn, beginning with the one that holds `wanted`. */
export async function* catalogueParts(tree: FileTree, wanted: string, task: Task): AsyncIterable<Catalogue> {
  const whole = await listWhole(tree, task);
  const queue = new Set([wanted]);
  for (const next of queue) {
    const part = await cataloguePart(tree, whole ?? (await listPart(tree, next, task)), task);
    // From a later part, the first looks unlisted.
    const isNew = (folder: string): boolean => next === wanted || folder.startsWith(`${next}/`);
    for (const folder of part.unlisted.filter(isNew)) queue.add(folder);
    yield part;
  }
}

export function nothingToOpen({ drop: { entries } }: Catalogue): Error {
  const culprit =
    entries.find(({ role }) => role === 'broken' || role === 'foreign') ??
    entries.find(({ reason }) => reason);
  const what = entries.length > 0 ? `${entries[0].path} and the files with it hold` : 'That held';
  return culprit ? problemOf(culprit) : new Error(`${what} no frames, video or events.`);
}
