import { closeSync, createReadStream, openSync, readSync, statSync } from 'node:fs';
import { Readable } from 'node:stream';

/**
 * A part of a file. Node's own `openAsBlob` gets the size of a file over 4 GiB wrong, and reads in small pieces.
 * It cannot be a part of another Blob.
 */
export class FileBlob implements Blob {
  readonly type = '';

  constructor(
    readonly path: string,
    readonly start = 0,
    private length?: number,
  ) {}

  get size(): number {
    return (this.length ??= statSync(this.path).size);
  }

  slice(from = 0, to = this.size): Blob {
    const [first, end] = [from, to].map((place) =>
      Math.min(Math.max(place < 0 ? this.size + place : place, 0), this.size),
    );
    return new FileBlob(this.path, this.start + first, Math.max(end - first, 0));
  }

  async bytes(): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(this.size);
    const file = openSync(this.path, 'r');
    try {
      for (let done = 0, count = 0; done < bytes.length; done += count) {
        count = readSync(file, bytes, done, Math.min(bytes.length - done, 2 ** 30), this.start + done);
        if (count === 0) throw new Error('it has become shorter since it was listed');
      }
    } finally {
      closeSync(file);
    }
    return bytes;
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return (await this.bytes()).buffer;
  }

  async text(): Promise<string> {
    return new TextDecoder().decode(await this.bytes());
  }

  stream(): ReadableStream<Uint8Array<ArrayBuffer>> {
    if (this.size === 0) return new Blob().stream();
    const file = createReadStream(this.path, { start: this.start, end: this.start + this.size - 1 });
    return Readable.toWeb(file) as unknown as ReadableStream<Uint8Array<ArrayBuffer>>;
  }
}
