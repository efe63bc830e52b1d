/** Files that hold several frames: TIFF with pages, and npy with an axis more than a picture. */

import { groupBy } from '../../contract/group-by';
import type { Task } from '../../contract/task';
import { reading } from '../errors';
import { assertFileCount } from '../limits';
import { HEAD_BYTES } from '../list';
import { extensionOf, folderOf, nameOf } from '../paths';
import type { Entry } from './classify';

/** Of more such files in a folder, the rest are looked into only if one of these is a stack. */
const MOST_FILES_TRIED = 64;

const isArray = ({ path }: Entry): boolean => extensionOf(path) === 'npy';
const mayBeStack = (entry: Entry): boolean => isArray(entry) || /^tiff?$/.test(extensionOf(entry.path));

/** Undefined for a file of one picture. */
async function pagesOf(file: Entry, task: Task): Promise<number[] | undefined> {
  await task.step('Looking for pages');
  if (isArray(file))
    return (await import('../npy/pictures')).npyPages(await file.head(HEAD_BYTES), file.size);
  const pages: number[] = [];
  const { tiffPages } = await import('../tiff/pages');
  for await (const page of tiffPages(await file.open(task))) {
    pages.push(page);
    await task.step('Looking for pages');
  }
  // A lone page may still come after a thumbnail.
  return pages.some((page) => page > 0) ? pages : undefined;
}

/** A stack among other pictures is a folder of its own. */
function pageEntries(file: Entry, pages: number[], isAlone: boolean): Entry[] {
  if (pages.length === 1) return [{ ...file, page: pages[0] }];
  assertFileCount(pages.length);
  const base = (isAlone ? file.path : `${file.path}/${nameOf(file.path)}`).replace(/\.[^.]*$/, '');
  // A zip's member would otherwise be unpacked for every page.
  let blob: Promise<Blob> | undefined;
  const open = (): Promise<Blob> => (blob ??= file.open());
  return pages.map((page, index) => {
    return {
      ...file,
      open,
      page,
      path: `${base}_${String(index).padStart(4, '0')}.${extensionOf(file.path)}`,
    };
  });
}

async function expandFolder(images: Entry[], task: Task): Promise<Entry[]> {
  const hasPictureFiles = !images.every(isArray);
  const expanded: Entry[][] = [];
  let [tried, hasStacks] = [0, false];
  for (const file of images) {
    if (isArray(file) && hasPictureFiles) {
      expanded.push([{ ...file, role: 'other', reason: 'it is an array of pixels among picture files' }]);
      continue;
    }
    const isTried: boolean = mayBeStack(file) && (hasStacks || tried++ < MOST_FILES_TRIED);
    const pages = isTried ? await reading(file.path, () => pagesOf(file, task)) : undefined;
    hasStacks ||= pages !== undefined && pages.length > 1;
    expanded.push(pages ? pageEntries(file, pages, images.length === 1) : [file]);
  }
  return expanded.flat();
}

/** Puts an entry for each page in a stack's place. */
export async function expandStacks(entries: Entry[], task: Task): Promise<Entry[]> {
  const isImage = ({ role }: Entry): boolean => role === 'image';
  if (!entries.some((entry) => isImage(entry) && mayBeStack(entry))) return entries;
  const parts = [entries.filter((entry) => !isImage(entry))];
  for (const images of groupBy(entries.filter(isImage), ({ path }) => folderOf(path)).values())
    parts.push(await expandFolder(images, task));
  return parts.flat();
}
