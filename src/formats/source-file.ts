import type { Task } from '../contract/task';

/** A dropped file. `path` is relative to the drop, with forward slashes. */
export interface SourceBlob {
  path: string;
  blob: Blob;
}

/** A dropped file, or a member of a dropped zip, which is unpacked only when needed. */
export interface SourceFile {
  path: string;
  /** In a folder that is listed lazily, NaN until the file is classified, and then that of one like it. */
  size: number;
  /** Which picture of the file this stands for, if it holds several. */
  page?: number;
  /** The files that this stands for, if each column of the events has its own. */
  columns?: SourceFile[];
  open(task?: Task): Promise<Blob>;
  /** The first bytes, without unpacking the rest. */
  head(length: number): Promise<Uint8Array>;
}

export async function readBytes(blob: Blob, from = 0, to = blob.size): Promise<Uint8Array<ArrayBuffer>> {
  // Making a slice is a round trip to the browser's process.
  const part = from === 0 && to >= blob.size ? blob : blob.slice(from, to);
  return new Uint8Array(await part.arrayBuffer());
}

export function tidyPath(path: string): string {
  return path.replaceAll('\\', '/').replace(/^(\.?\/)+/, '');
}

export function sourceFile({ path, blob }: SourceBlob): SourceFile {
  return {
    path: tidyPath(path),
    size: blob.size,
    open: () => Promise.resolve(blob),
    head: (length) => readBytes(blob, 0, length),
  };
}

export async function textOf(file: SourceFile): Promise<string> {
  return (await file.open()).text();
}
