/** A dropped file. `path` is relative to the drop, with forward slashes. */
export interface SourceBlob {
  path: string;
  blob: Blob;
}

/** A dropped file, or a member of a dropped zip, which is unpacked only when needed. */
export interface SourceFile {
  path: string;
  size: number;
  open(): Promise<Blob>;
  /** The first bytes, without unpacking the rest. */
  head(length: number): Promise<Uint8Array>;
}

export async function readBytes(blob: Blob, from = 0, to = blob.size): Promise<Uint8Array<ArrayBuffer>> {
  // Making a slice is a round trip to the browser's process.
  const part = from === 0 && to >= blob.size ? blob : blob.slice(from, to);
  return new Uint8Array(await part.arrayBuffer());
}

export function sourceFile({ path, blob }: SourceBlob): SourceFile {
  return {
    path: path.replaceAll('\\', '/').replace(/^(\.?\/)+/, ''),
    size: blob.size,
    open: () => Promise.resolve(blob),
    head: (length) => readBytes(blob, 0, length),
  };
}

export async function textOf(file: SourceFile): Promise<string> {
  return (await file.open()).text();
}
