/** A large data set is listed a part at a time. A part is a folder whose scenes need nothing from the others. */
import type { Task } from '../../contract/task';
import { isPairedFolder } from '../folders/references';
import { isNamedLikeEvents, isTimeListName, sequenceKey } from '../folders/vocabulary';
import { assertFileCount, LIMITS } from '../limits';
import { hasZipName, nameOf } from '../paths';
import { type FileTree, type Listing, listBelow, listFolder } from './tree';

export interface Part {
  paths: string[];
  /** The folders and zips that are left for later, in natural order from the nearest on. */
  unlisted: string[];
}

/** Up to this many names, a drop is listed whole. */
const MOST_NAMES_AT_ONCE = 10_000;
const SEE_GROUP = /^(registrate_result|exposure_state)\.json$/;

/** Whether its folders are scenes of their own, and not the frames, events or references of one. */
function isDivisible({ files, folders }: Listing): boolean {
  const names = folders.map(nameOf);
  const keys = new Set(names.map(sequenceKey));
  const isShared = (path: string): boolean =>
    SEE_GROUP.test(nameOf(path)) ||
    isTimeListName(path) ||
    (isNamedLikeEvents(nameOf(path)) && !hasZipName(path));
  if (folders.length === 0 || files.some(isShared)) return false;
  return folders.length === 1 || (keys.size === names.length && !keys.has('') && !names.some(isPairedFolder));
}

/** Undefined for a drop that is too large to be one part. */
export async function listWhole(tree: FileTree, task: Task): Promise<Part | undefined> {
  const { paths, isWhole } = await listBelow(tree, '', task, MOST_NAMES_AT_ONCE);
  return isWhole ? { paths, unlisted: [] } : undefined;
}

/** The part that holds `wanted`, a path or the start of one, or else the first. It has the loose files above it too. */
export async function listPart(tree: FileTree, wanted: string, task: Task): Promise<Part> {
  const holdsWanted = (path: string): boolean => `${wanted}/`.startsWith(`${path}/`);
  let part: Part = { paths: [], unlisted: [] };
  for (let folder = ''; ; ) {
    const listing = await listFolder(tree, folder, task, LIMITS.filesPerDrop);
    if (!listing.isWhole || !isDivisible(listing)) {
      const { paths, isWhole } = await listBelow(tree, folder, task, LIMITS.filesPerDrop);
      assertFileCount(isWhole ? paths.length : Infinity);
      return { ...part, paths: part.paths.concat(paths) };
    }
    const choices = listing.folders.concat(listing.files.filter(hasZipName));
    const chosen = choices.find(holdsWanted) ?? choices[0];
    part = {
      paths: part.paths.concat(listing.files.filter((path) => !hasZipName(path) || path === chosen)),
      unlisted: choices.filter((path) => path !== chosen).concat(part.unlisted),
    };
    if (!listing.folders.includes(chosen)) return part;
    folder = chosen;
  }
}
