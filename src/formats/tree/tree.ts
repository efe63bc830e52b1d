/** A folder that may be too large to list, and whose files are fetched one by one. */
import { type Task, waitFor } from '../../contract/task';
import { folderOf, isLitter, joinPath, nameOf, naturalOrder } from '../paths';
import { readBytes, type SourceBlob, type SourceFile, tidyPath } from '../source-file';

export interface FileTree {
  /** Some of a folder's names, and none after its last page. A folder's name ends in a slash. The top is "". */
  list(folder: string, page: number): Promise<string[]>;
  open(path: string): Promise<Blob>;
}

/** Whole paths, without litter. */
export interface Listing {
  files: string[];
  /** In natural order. */
  folders: string[];
  isWhole: boolean;
}

/** It stops once it has more than `most` names. */
export async function listFolder(tree: FileTree, folder: string, task: Task, most: number): Promise<Listing> {
  const listing: Listing = { files: [], folders: [], isWhole: true };
  for (let page = 0; ; page++) {
    const count = listing.files.length + listing.folders.length;
    if (count > most) return { ...listing, isWhole: false };
    await task.step('Listing files');
    const names = await waitFor(tree.list(folder, page), task, 'Listing files', () => undefined);
    if (names.length === 0) break;
    for (const name of names.filter((each) => !isLitter(each))) {
      if (name.endsWith('/')) listing.folders.push(joinPath(folder, name.slice(0, -1)));
      else listing.files.push(joinPath(folder, name));
    }
  }
  listing.folders.sort(naturalOrder);
  return listing;
}

/** The files at any depth, up to `most` names. */
export async function listBelow(
  tree: FileTree,
  top: string,
  task: Task,
  most: number,
): Promise<{ paths: string[]; isWhole: boolean }> {
  const found: string[][] = [];
  const waiting = [top];
  let left = most;
  for (let folder = waiting.pop(); folder !== undefined; folder = waiting.pop()) {
    const listing = await listFolder(tree, folder, task, left);
    found.push(listing.files);
    if (!listing.isWhole) return { paths: found.flat(), isWhole: false };
    left -= listing.files.length + listing.folders.length;
    for (const inner of listing.folders.toReversed()) waiting.push(inner);
  }
  return { paths: found.flat(), isWhole: true };
}

export function fileOfTree(tree: FileTree, path: string): SourceFile {
  return {
    path,
    size: NaN,
    open: () => tree.open(path),
    head: async (length) => readBytes(await tree.open(path), 0, length),
  };
}

/** More would take the engine's worker long to receive, and much memory to hold. */
export const MOST_FILES_HANDED_OVER = 20_000;
const NAMES_A_PAGE = 1000;

/** For files that are all at hand, but too many to hand to a worker. */
export function treeOfFiles(files: SourceBlob[]): FileTree {
  const blobs = new Map(files.map(({ path, blob }) => [tidyPath(path), blob]));
  const folders = new Map<string, string[]>([['', []]]);
  const add = (path: string, suffix: string): void => {
    const folder = folderOf(path);
    if (!folders.has(folder)) {
      folders.set(folder, []);
      add(folder, '/');
    }
    folders.get(folder)?.push(nameOf(path) + suffix);
  };
  for (const path of blobs.keys()) add(path, '');
  return {
    list: (folder, page) =>
      Promise.resolve(folders.get(folder)?.slice(page * NAMES_A_PAGE, (page + 1) * NAMES_A_PAGE) ?? []),
    open(path) {
      const blob = blobs.get(path);
      return blob ? Promise.resolve(blob) : Promise.reject(new Error('it is not among the dropped files'));
    },
  };
}
