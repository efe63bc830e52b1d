/** Files and folders on the command line, as the page would get them from a drop. */
import { createHash } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { assertFileCount, LIMITS } from '../formats/limits';
import { isLitter } from '../formats/paths';
import { UsageError } from './exit';
import { FileBlob } from './file-blob';

export interface ListedFile {
  path: string;
  blob: FileBlob;
}

/** Links are followed, but not back into a folder that holds them. */
function walk(folder: string, found: string[], above: string[], without: string[]): void {
  const real = realpathSync(folder);
  if (above.includes(real)) return;
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (without.includes(path) || isLitter(entry.name)) continue;
    const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
    if (!target) throw new Error(`${path} is a link to nothing.`);
    if (target.isDirectory()) walk(path, found, [...above, real], without);
    else if (target.isFile()) found.push(path);
    if (found.length > LIMITS.filesPerDrop) assertFileCount(found.length);
  }
}

function folderAbove(paths: string[]): string {
  let folder = dirname(paths[0]);
  while (folder !== dirname(folder) && paths.some((path) => !path.startsWith(folder + sep)))
    folder = dirname(folder);
  return folder;
}

/** Paths begin below the deepest folder that holds all the arguments. `without` are outputs, and are left out. */
export function listFiles(given: string[], ...without: (string | undefined)[]): ListedFile[] {
  const missing = given.find((path) => !existsSync(path));
  if (missing !== undefined) throw new UsageError(`${missing} does not exist.`);
  const paths = given.map((path) => resolve(path));
  const found: string[] = [];
  for (const path of paths) {
    if (statSync(path).isDirectory())
      walk(
        path,
        found,
        [],
        without.flatMap((each) => (each ? resolve(each) : [])),
      );
    else found.push(path);
  }
  const top = folderAbove(paths);
  return [...new Set(found)]
    .sort()
    .map((path) => ({ path: relative(top, path).replaceAll(sep, '/'), blob: new FileBlob(path) }));
}

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

/** Changes with any file's name, size or date. */
export function identityOf(files: ListedFile[]): string {
  const hash = createHash('sha256');
  for (const { path, blob } of files) {
    const { size, mtimeMs } = statSync(blob.path);
    hash.update(`${path}\0${size}\0${Math.floor(mtimeMs / 1000)}\0`);
  }
  return hash.digest('hex');
}

/** Renamed into place, so that an interruption never leaves half a file. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = partialOf(path);
  writeFileSync(partial, content);
  renameSync(partial, path);
}

/** Hidden, so that one left by a crash is no part of a later input. */
export function partialOf(path: string): string {
  return join(dirname(path), `.evlux-${digestOf(path)}-${process.pid}`);
}
