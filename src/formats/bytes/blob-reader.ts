import { readBytes } from '../source-file';

/** Serves many small reads that move forward through a file from a few large ones. */
export class BlobReader {
  private start = 0;
  private window: Uint8Array = new Uint8Array(0);

  constructor(
    private readonly blob: Blob,
    private readonly windowBytes = 2 ** 20,
  ) {}

  get size(): number {
    return this.blob.size;
  }

  /** Shorter than asked for only at the end of the file. */
  async read(offset: number, length: number): Promise<Uint8Array> {
    if (offset < this.start || offset + length > this.start + this.window.length) {
      this.window = await readBytes(this.blob, offset, offset + Math.max(length, this.windowBytes));
      this.start = offset;
    }
    return this.window.subarray(offset - this.start, offset - this.start + length);
  }
}
