/** From a drop on the page to its files, or to a tree where they are many. */
import pLimit from 'p-limit';
import type { SourceBlob } from '../contract/messages';
import type { Task } from '../contract/task';
import { droppedTree } from '../formats/tree/dropped-tree';
import { type FileTree, listBelow } from '../formats/tree/tree';
import { MOST_FILES_OF_A_MODEL, openFiles, openTree } from './dropping';
import { beforeOpening } from './page-task';

function fetchAll(tree: FileTree, paths: string[], task: Task): Promise<SourceBlob[]> {
  return pLimit(32).map(paths, async (path, index) => {
    await task.step('Listing files', index / paths.length);
    return { path, blob: await tree.open(path) };
  });
}

/** The items have to be taken before the event's handler returns. */
export async function openTransfer({ items }: DataTransfer): Promise<void> {
  const tops = Array.from(items).flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? (entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
  if (tops.every((top) => top instanceof File))
    return openFiles(tops.map((blob) => ({ path: blob.name, blob })));
  const tree = droppedTree(tops);
  const { paths, files } = await beforeOpening('Listing files', async (task) => {
    const found = await listBelow(tree, '', task, MOST_FILES_OF_A_MODEL);
    return { ...found, files: found.isWhole ? await fetchAll(tree, found.paths, task) : undefined };
  });
  return files ? openFiles(files) : openTree(tree, paths);
}
