import { BlobReader, BlobWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-custom.js';

/** Members stream into a Blob, which the browser keeps on disk once it is large. */
export class Archive {
  private readonly writer: ZipWriter<Blob>;

  /** With a `target`, they go there instead. */
  constructor(target?: WritableStream) {
    this.writer = new ZipWriter(target ?? new BlobWriter('application/zip'), {
      useWebWorkers: false,
      level: 0,
    });
  }

  async add(path: string, ...content: BlobPart[]): Promise<void> {
    await this.writer.add(path, new BlobReader(new Blob(content)));
  }

  finish(): Promise<Blob> {
    return this.writer.close();
  }
}
