import { joinPath } from '../paths';
import type { FileTree } from './tree';

/** A browser gives about a hundred names a call. */
const NAMES_A_PAGE = 1000;

function isFolder(item: File | FileSystemDirectoryEntry): item is FileSystemDirectoryEntry {
  return !(item instanceof File);
}

/** Only the names are kept. An object for every file is what makes a large folder take gigabytes. */
function pagesOf(folder: FileSystemDirectoryEntry): (page: number) => Promise<string[]> {
  const reader = folder.createReader();
  const pages: Promise<string[]>[] = [];
  let hasEnded = false;
  const readPage = async (): Promise<string[]> => {
    const names: string[] = [];
    while (!hasEnded && names.length < NAMES_A_PAGE) {
      const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      );
      for (const { name, isDirectory } of entries) names.push(isDirectory ? `${name}/` : name);
      hasEnded = entries.length === 0;
    }
    return names;
  };
  // A reader takes one call at a time.
  return (page) => (pages[page] ??= (pages[page - 1] ?? Promise.resolve()).then(readPage));
}

/** The files and folders of a drop in a browser. */
export function droppedTree(items: (File | FileSystemDirectoryEntry)[]): FileTree {
  const tops = new Map(items.map((item) => [item.name, item]));
  const listings = new Map<string, Promise<ReturnType<typeof pagesOf>>>();

  function entryAt(path: string, get: 'getFile' | 'getDirectory'): Promise<File | FileSystemEntry> {
    const [name, ...rest] = path.split('/');
    const top = tops.get(name);
    return new Promise((resolve, reject) => {
      if (!top) reject(new Error('it is not among the dropped files'));
      else if (isFolder(top) && rest.length > 0) top[get](joinPath(...rest), {}, resolve, reject);
      else resolve(top);
    });
  }

  return {
    async list(folder, page) {
      if (folder === '')
        return page > 0 ? [] : items.map((item) => (isFolder(item) ? `${item.name}/` : item.name));
      const listing =
        listings.get(folder) ??
        entryAt(folder, 'getDirectory').then((entry) => pagesOf(entry as FileSystemDirectoryEntry));
      listings.set(folder, listing);
      return (await listing)(page);
    },
    async open(path) {
      const entry = await entryAt(path, 'getFile');
      if (entry instanceof File) return entry;
      return new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    },
  };
}
