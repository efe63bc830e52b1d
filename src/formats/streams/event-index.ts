import { LRUCache } from 'lru-cache';
import { createTask, messageOf, sleep, type Task } from '../../contract/task';
import { BYTES_PER_EVENT, type Events, lowerBound } from '../../events/events';
import type { TimeRange } from '../../events/window';
import type { Frame } from '../../imaging/frame';
import { assertWindowFits, gatherEvents } from '../gather';
import type { Census, FrameTrack, Indexing } from '../recording';
import type { Report } from '../report';
import type { Aligner } from './aligner';
import { RepeatFilter } from './repeats';
import type { EventPiece, FramePiece, Piece } from './stream';

/** `file` is named where there are several. */
type AlignedEvents = EventPiece & { aligner: Aligner; file?: string };
export type AlignedPiece = FramePiece | AlignedEvents;

interface Chunk {
  first: number;
  last: number;
  count: number;
  file?: string;
  read(): Promise<Events>;
}

const CACHE_BYTES = 64 * 2 ** 20;
const MOST_EVENTS_AHEAD = 500_000;
const MOST_EVENTS_COMPARED = 2_000_000;
const POLL_MS = 5;
/** Times may be slightly unsorted, so a window waits until the index is this far past it. */
const DISORDER_US = 10_000;

export async function* withAligner(
  pieces: AsyncIterable<Piece>,
  aligner: Aligner,
): AsyncIterable<AlignedPiece> {
  for await (const piece of pieces) yield 'events' in piece ? { ...piece, aligner } : piece;
}

/** Reads pieces in the background, and keeps only where and when each was. */
export class EventIndex implements Indexing {
  readonly census: Census = { count: 0, on: 0, dropped: 0, first: Infinity, last: -Infinity };
  readonly frameTimes: number[] = [];
  readonly frameExposures: (TimeRange | undefined)[] = [];
  progress: number | undefined = 0;
  /** Why indexing ended early. */
  failure?: Error;
  private readonly chunks: Chunk[] = [];
  private readonly framePieces: FramePiece[] = [];
  private readonly stopped = new AbortController();
  private readonly cache = new LRUCache<Chunk, Events>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ t }) => Math.max(t.length, 1) * BYTES_PER_EVENT,
  });
  private listener?: () => void;
  private waiting = 0;
  private resume?: () => void;
  private lastRange?: TimeRange;
  private ahead = new Map<Chunk, Promise<Events | undefined>>();

  constructor(
    pieces: AsyncIterable<AlignedPiece>,
    readonly findsFrames: boolean,
    private readonly report: Report,
    /** The number of events, if the file states it. */
    private readonly statedCount = 0,
    /** Where windows are read without it, a job would read every file twice, and a shard everyone else's. */
    private readonly restsUnlessWanted = false,
  ) {
    void this.consume(pieces);
  }

  get frames(): FrameTrack {
    return this.track(({ readFrame }) => readFrame());
  }

  get references(): FrameTrack | undefined {
    if (!this.framePieces[0]?.readReference) return undefined;
    return this.track(({ readFrame, readReference = readFrame }) => readReference());
  }

  async until(condition: () => boolean, task: Task): Promise<void> {
    this.waiting++;
    try {
      while (this.progress !== undefined && !condition()) {
        this.resume?.();
        await task.step('Indexing', this.progress);
        await sleep(POLL_MS);
      }
    } finally {
      this.waiting--;
    }
  }

  async between(range: TimeRange, task: Task): Promise<Events> {
    const inside = ({ first, last }: Chunk): boolean => first >= range.from && last < range.to;
    const assertFits = (): void =>
      assertWindowFits(this.chunks.reduce((sum, chunk) => sum + (inside(chunk) ? chunk.count : 0), 0));
    if (range.from <= this.census.first && range.to === Infinity) assertWindowFits(this.statedCount);
    await this.until(() => {
      assertFits();
      return this.census.last >= range.to + DISORDER_US;
    }, task);
    assertFits();
    const chunks = this.chunksIn(range);
    const parts = chunks.map((chunk) => async () => {
      const events = this.cache.get(chunk) ?? (await this.ahead.get(chunk)) ?? (await chunk.read());
      this.cache.set(chunk, events);
      return events;
    });
    const events = await gatherEvents(
      parts,
      range,
      task,
      chunks.map(({ file }) => file),
    );
    this.readAhead(range);
    return events;
  }

  watch(listener: () => void): void {
    this.listener = listener;
    this.resume?.();
  }

  stop(): void {
    this.listener = undefined;
    this.stopped.abort();
    this.resume?.();
  }

  private track(read: (piece: FramePiece) => Promise<Frame>): FrameTrack {
    const pieces = this.framePieces;
    return {
      get count() {
        return pieces.length;
      },
      name: (index) => `frame ${index}`,
      read: (index) => read(pieces[index]),
    };
  }

  private chunksIn({ from, to }: TimeRange): Chunk[] {
    return this.chunks.filter(({ first, last }) => first < to && last >= from);
  }

  /** While windows follow one another, the disk fetches the next one's pieces during the network's pass. */
  private readAhead(range: TimeRange): void {
    const last = this.lastRange;
    this.lastRange = range;
    const follows = last && range.from > last.from && range.from <= last.to;
    const next = follows ? this.chunksIn({ from: range.to, to: 2 * range.to - last.to }) : [];
    const missing = next.filter((chunk) => !this.cache.has(chunk));
    const fits = missing.reduce((sum, { count }) => sum + count, 0) <= MOST_EVENTS_AHEAD;
    // A piece that fails here is read again when it is wanted, and says so then.
    const start = (chunk: Chunk): Promise<Events | undefined> =>
      this.ahead.get(chunk) ?? chunk.read().catch(() => undefined);
    this.ahead = new Map(fits ? missing.map((chunk) => [chunk, start(chunk)]) : []);
  }

  private async consume(pieces: AsyncIterable<AlignedPiece>): Promise<void> {
    const task = createTask(this.stopped.signal, () => this.listener?.());
    let repeated = 0;
    const repeats = new RepeatFilter((file, other) => {
      if (repeated++ === 0) this.report.note(`${file} repeats events of ${other}. Such events count once.`);
    }, MOST_EVENTS_COMPARED);
    try {
      for await (const piece of pieces) {
        if ('events' in piece) this.addEvents(piece, repeats);
        else if (this.findsFrames) this.addFrame(piece);
        this.progress = piece.progress;
        if (this.restsUnlessWanted && !this.listener && this.waiting === 0 && !this.stopped.signal.aborted)
          await new Promise<void>((resolve) => (this.resume = resolve));
        await task.step('Indexing');
      }
    } catch (error) {
      this.failure = error instanceof Error ? error : new Error(messageOf(error));
      this.report.note(`${this.failure.message} Only what came before that is indexed.`);
    }
    this.progress = undefined;
    this.listener?.();
  }

  private addEvents({ events: raw, reread, aligner, file }: AlignedEvents, repeats: RepeatFilter): void {
    const aligned = aligner.align(raw);
    const { t } = aligned;
    const { census } = this;
    census.dropped += raw.t.length - t.length;
    if (t.length === 0) return;
    const { p } = repeats.fresh(aligned, file);
    const chunk = {
      first: t[0],
      last: t[t.length - 1],
      count: p.length,
      file,
      read: rereader(reread, aligner),
    };
    this.chunks.push(chunk);
    census.count += chunk.count;
    census.first = Math.min(census.first, chunk.first);
    census.last = Math.max(census.last, chunk.last);
    let on = 0;
    for (let i = 0; i < p.length; i++) on += p[i];
    census.on += on;
  }

  private addFrame(piece: FramePiece): void {
    const { time, exposure } = piece;
    const place = lowerBound(this.frameTimes, time + 1);
    this.frameTimes.splice(place, 0, time);
    this.frameExposures.splice(place, 0, exposure);
    this.framePieces.splice(place, 0, piece);
  }
}

/** Made apart from `addEvents`, so that the closure cannot keep that call's events alive. */
function rereader(reread: () => Promise<Events>, aligner: Aligner): () => Promise<Events> {
  return async () => aligner.align(await reread());
}
