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
import type { ReadContext, Stream } from '../streams/stream';

/** An open npz or MAT file holds its unpacked arrays. */
const OPEN_FILES = 4;
const CACHE_BYTES = 64 * 2 ** 20;
const CACHE_FILES = 32;

export interface Setting {
  report: Report;
  frameSizeOf(file: SourceFile): Promise<Size>;
  /** The report that a file is read by, if it belongs to a still that has corrections of its own. */
  ownReportOf(file: SourceFile): Report | undefined;
  /** There are too many to keep open. */
  areMany: boolean;
  context: Pick<ReadContext, 'isPerFrame' | 'frameTimes'>;
}

interface OpenFile {
  stream: Stream;
  aligner: Aligner;
}

/** Event files that lie beside frames. Those of one frame size share one alignment. */
export class EventFiles {
  format = '';
  /** By frame size, with the file that each was inferred from. */
  private readonly aligners = new Map<string, { aligner: Aligner; file: SourceFile }>();
  private readonly opened = new LRUCache<SourceFile, OpenFile>({ max: OPEN_FILES });
  private readonly cache = new LRUCache<SourceFile, Events>({
    max: CACHE_FILES,
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ t }) => Math.max(t.length, 1) * BYTES_PER_EVENT,
  });

  constructor(private readonly setting: Setting) {}

  async open(file: SourceFile, task: Task): Promise<OpenFile> {
    const known = this.opened.get(file);
    if (known) return known;
    const own = this.setting.ownReportOf(file);
    const opened = own ? await this.openCorrected(file, own, task) : await this.openAsInferred(file, task);
    this.opened.set(file, opened);
    return opened;
  }

  /** Without the corrections to single stills. */
  async openAsInferred(file: SourceFile, task: Task): Promise<OpenFile> {
    const { report } = this.setting;
    const frameSize = await this.setting.frameSizeOf(file);
    const stream = await this.streamOf(file, report, frameSize, task);
    this.format = stream.format;
    let aligner = this.aligners.get(describeSize(frameSize))?.aligner;
    if (!aligner) {
      const { sample } = await samplePieces(stream.pieces(), false, task);
      aligner = new Aligner({ path: file.path, sample, sensor: stream.sensor, frameSize }, report);
      // A file without events shows nothing about the others.
      if (sample.t.length > 0) this.aligners.set(describeSize(frameSize), { aligner, file });
    }
    if (!this.setting.ownReportOf(file)) this.opened.set(file, { stream, aligner });
    return { stream, aligner };
  }

  /** All the files as one stream, for the index. */
  async *pieces(files: SourceFile[]): AsyncIterable<AlignedPiece> {
    for (const [done, file] of files.entries()) {
      const { stream, aligner } = await this.open(file, UNWATCHED);
      let place = 0;
      for await (const piece of stream.pieces()) {
        if (!('events' in piece)) continue;
        const reread = this.setting.areMany ? this.reopener(file, place++) : piece.reread;
        yield {
          events: piece.events,
          reread,
          aligner,
          file: files.length > 1 ? file.path : undefined,
          progress: (done + piece.progress) / files.length,
        };
      }
    }
  }

  /** Reads just these files, without waiting for the index. */
  async read(files: SourceFile[], task: Task, range: TimeRange = ALL_TIME): Promise<Events> {
    if (range === ALL_TIME && files.length > 1 && files.length <= OPEN_FILES) {
      let count = 0;
      for (const file of files)
        count += this.cache.get(file)?.t.length ?? (await this.open(file, task)).stream.count ?? 0;
      assertWindowFits(count);
    }
    return gatherEvents(
      files.map((file) => () => this.whole(file, task)),
      range,
      task,
      files.map(({ path }) => path),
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

  private streamOf(file: SourceFile, report: Report, frameSize: Size, task: Task): Promise<Stream> {
    return openStream(file, { ...this.setting.context, report, frameSize, task });
  }

  /** What was not corrected is inferred from the same file as for the other stills. */
  private async openCorrected(file: SourceFile, report: Report, task: Task): Promise<OpenFile> {
    const frameSize = await this.setting.frameSizeOf(file);
    const telling = this.aligners.get(describeSize(frameSize))?.file ?? file;
    const stream = await this.streamOf(file, report, frameSize, task);
    const shown =
      telling === file ? stream : await this.streamOf(telling, this.setting.report, frameSize, task);
    const { sample } = await samplePieces(shown.pieces(), false, task);
    return {
      stream,
      aligner: new Aligner({ path: file.path, sample, sensor: shown.sensor, frameSize }, report),
    };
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
    assertWindowFits(stream.count ?? 0);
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
