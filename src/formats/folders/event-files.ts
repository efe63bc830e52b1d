import { LRUCache } from 'lru-cache';
import { type Task, UNWATCHED } from '../../contract/task';
import { BYTES_PER_EVENT, type Events, mergeEvents } from '../../events/events';
import { ALL_TIME, type TimeRange } from '../../events/window';
import { describeSize, type Size } from '../../imaging/frame';
import { statedExposure } from '../exposures';
import { assertWindowFits, gatherEvents } from '../gather';
import type { Report } from '../report';
import type { SourceFile } from '../source-file';
import { Aligner } from '../streams/aligner';
import type { AlignedPiece } from '../streams/event-index';
import { openStream } from '../streams/file-stream';
import { samplePieces } from '../streams/sample';
import type { Stream } from '../streams/stream';

/** An open npz or MAT file holds its unpacked arrays. */
const OPEN_FILES = 4;
const CACHE_BYTES = 64 * 2 ** 20;

/** Event files that lie beside frames. Those of one frame size share one alignment. */
export class EventFiles {
  format = '';
  private readonly aligners = new Map<string, Aligner>();
  private readonly streams = new LRUCache<SourceFile, Stream>({ max: OPEN_FILES });
  private readonly cache = new LRUCache<SourceFile, Events>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ t }) => Math.max(t.length, 1) * BYTES_PER_EVENT,
  });

  constructor(
    private readonly report: Report,
    private readonly frameSizeOf: (file: SourceFile) => Promise<Size>,
    private readonly isPerFrame: boolean,
  ) {}

  async open(file: SourceFile, task: Task): Promise<{ stream: Stream; aligner: Aligner }> {
    const { report, isPerFrame } = this;
    const { width, height } = await this.frameSizeOf(file);
    const frameSize = { width, height };
    const stream = this.streams.get(file) ?? (await openStream(file, { report, frameSize, isPerFrame }));
    this.streams.set(file, stream);
    this.format = stream.format;
    let aligner = this.aligners.get(describeSize(frameSize));
    if (!aligner) {
      const { sample } = await samplePieces(stream.pieces(), false, task);
      aligner = new Aligner({ path: file.path, sample, sensor: stream.sensor, frameSize }, report);
      // A file without events shows nothing about the others.
      if (sample.t.length > 0) this.aligners.set(describeSize(frameSize), aligner);
    }
    return { stream, aligner };
  }

  /** All the files as one stream, for the index. */
  async *pieces(files: SourceFile[]): AsyncIterable<AlignedPiece> {
    for (const [done, file] of files.entries()) {
      const { stream, aligner } = await this.open(file, UNWATCHED);
      let place = 0;
      for await (const piece of stream.pieces()) {
        if (!('events' in piece)) continue;
        const reread = this.isPerFrame ? this.reopener(file, place++) : piece.reread;
        yield { events: piece.events, reread, aligner, progress: (done + piece.progress) / files.length };
      }
    }
  }

  /** Reads just these files, without waiting for the index. */
  read(files: SourceFile[], task: Task, range: TimeRange = ALL_TIME): Promise<Events> {
    return gatherEvents(
      files.map((file) => () => this.whole(file, task)),
      range,
      task,
    );
  }

  /** From the earliest start to the latest end that these files state. */
  async exposureIn(files: SourceFile[], task: Task): Promise<TimeRange | undefined> {
    const stated: TimeRange[] = [];
    for (const file of files) {
      const exposure = await (await this.open(file, task)).stream.exposure?.();
      if (exposure) stated.push(exposure);
    }
    return statedExposure(
      Math.min(...stated.map(({ from }) => from)),
      Math.max(...stated.map(({ to }) => to)),
    );
  }

  /** Finds a piece again without keeping its file open meanwhile. */
  private reopener(file: SourceFile, place: number): () => Promise<Events> {
    return async () => {
      let passed = 0;
      for await (const piece of (await this.open(file, UNWATCHED)).stream.pieces()) {
        if ('events' in piece && passed++ === place) return piece.events;
      }
      throw new Error(`${file.path} has changed since it was opened. Open it again.`);
    };
  }

  private async whole(file: SourceFile, task: Task): Promise<Events> {
    const cached = this.cache.get(file);
    if (cached) return cached;
    const { stream, aligner } = await this.open(file, task);
    const parts: Events[] = [];
    let count = 0;
    for await (const piece of stream.pieces()) {
      await task.step('Reading events', piece.progress);
      if (!('events' in piece)) continue;
      count += piece.events.t.length;
      assertWindowFits(count);
      parts.push(aligner.align(piece.events));
    }
    const events = mergeEvents(parts);
    this.cache.set(file, events);
    return events;
  }
}
