import { type ProxyMarked, proxy, transfer } from 'comlink';
import { startBackend } from '../backends/choose';
import type {
  AddResult,
  Counters,
  Degradation,
  EngineSummary,
  Grid,
  InputPictures,
  InputSummary,
  Measurement,
  ModelForm,
  ModelSummary,
  Notice,
  OpenResult,
  OutputSummary,
  RecordingSummary,
  Source,
  SourceBlob,
  StartOptions,
} from '../contract/messages';
import type { RestoreSettings, Settings } from '../contract/settings';
import { sleep, type Task } from '../contract/task';
import { allocateEvents, buffersOf, type Events } from '../events/events';
import type { VoxelSpec } from '../events/voxels';
import type { TimeRange } from '../events/window';
import type { Opened } from '../formats/open';
import { QuestionError } from '../formats/report';
import { rgbOf, type Size } from '../imaging/frame';
import type { StoredModel } from '../models/stored-model';
import type { Bench } from '../worker/bench/bench';
import { Context, type OpenRecording } from '../worker/queue';
import { degrade } from './degrade/degrade';
import { Keeping } from './exports/exports';
import { GraphCache } from './graph-cache';
import { openSource } from './sources';
import { Lab } from './study';
import { listPublications, summariseRecording } from './summaries';
import { synthesisedBetween } from './synthesised';
import { eventOrigin, isGrowing, positionCount } from './timeline';

/** The worker's interface. */
export class Engine {
  private readonly context = new Context();
  readonly lab = proxy(new Lab(this.context));
  readonly keeping = proxy(new Keeping(this.context));

  start(options: StartOptions, notify: (notice: Notice) => void): Promise<EngineSummary> {
    const { context } = this;
    context.notify = notify;
    // A worker dies without a word. The page learns of it when this lock comes free.
    if (isSecureContext) {
      void navigator.locks.request(options.lock, () => new Promise(() => notify({ holdsLock: true })));
    }
    return context.run(async () => {
      const backend = await startBackend(options, {
        onFault: (fault) => context.fail(fault),
        onDownload: (runtimeShare) => notify({ runtimeShare }),
      });
      context.begin(new GraphCache(backend, (isDownloading) => notify({ isDownloading })));
      await context.shelf.load(options.unsaved);
      const { kind, detail, isSoftware, threads } = backend;
      return {
        backend: kind,
        detail,
        isSoftware,
        threads,
        models: context.shelf.summaries(),
        publications: listPublications(),
      };
    });
  }

  async bench(): Promise<Bench & ProxyMarked> {
    return proxy(new (await import('../worker/bench/bench')).Bench(this.context));
  }

  cancel(): void {
    this.context.cancel();
  }

  addModels(files: SourceBlob[], form?: ModelForm): Promise<AddResult> {
    return this.context.run((task) => this.context.parts.desk.add(files, form, task));
  }

  setRepeat(id: string, repeat: number): Promise<ModelSummary[]> {
    const { context } = this;
    return context.run(() => context.parts.desk.setRepeat(id, repeat).then(() => context.shelf.summaries()));
  }

  removeModel(id: string): Promise<ModelSummary[]> {
    const { context } = this;
    return context.run(() => context.parts.desk.remove(id).then(() => context.shelf.summaries()));
  }

  /** The added models that the browser's store refused. A new engine gets them from the page. */
  unsavedModels(): StoredModel[] {
    return this.context.shelf.unsaved();
  }

  /** The open recording is replaced only once the new one's frame and events have been read. */
  open(id: number, source: Source, request: Settings): Promise<OpenResult> {
    return this.context.run(async (task) => {
      let opened: Opened | undefined;
      try {
        opened = await openSource(source, task);
        return { recording: await this.adopt({ id, source, opened }, request, task) };
      } catch (error) {
        opened?.close();
        if (error instanceof QuestionError) return { question: error.question };
        throw error;
      }
    });
  }

  degrade(id: number, degradation: Degradation | undefined, request: Settings): Promise<RecordingSummary> {
    return this.context.run((task) => {
      const { source, opened } = this.context.session;
      return this.adopt({ id, source: { ...source, degradation }, opened }, request, task);
    });
  }

  /** Pictures come along unless the page says that it already shows this moment. */
  seek(request: Settings, shownKey?: string): Promise<{ moment: InputSummary; pictures?: InputPictures }> {
    return this.context.run(async (task) => {
      const { pipeline } = this.context.parts;
      const moment = await pipeline.seek(this.context.session.recording, request, task);
      if (moment.key === shownKey) return { moment };
      const pictures = await pipeline.drawInputs();
      const bitmaps = [pictures.input, pictures.events, pictures.reference];
      return transfer(
        { moment, pictures },
        bitmaps.filter((bitmap) => bitmap !== undefined),
      );
    });
  }

  restore(order: RestoreSettings): Promise<{ bitmap: ImageBitmap; summary: OutputSummary }> {
    return this.context.run(async (task) => {
      const result = await this.context.parts.pipeline.restore(order, task);
      return transfer(result, [result.bitmap]);
    });
  }

  /**
   * With `prepares`, the network starts on the frame too. Resolves once the device has caught up, so
   * that playback cannot run ahead of it.
   */
  readAhead(request: Settings, { prepares = false } = {}): Promise<void> {
    return this.context.run(async (task) => {
      const { pipeline, graphs } = this.context.parts;
      // Lets the answers before this one leave first.
      await sleep();
      await pipeline.readAhead(request, prepares, task);
      await graphs.backend.idle();
    });
  }

  measure(isQuick = false): Promise<Measurement> {
    return this.context.run(() => this.context.parts.pipeline.measure(isQuick));
  }

  output(): Promise<Size & { rgb: Uint8Array }> {
    return this.context.run(async () => {
      const frame = await this.context.parts.pipeline.output();
      const rgb = rgbOf(frame);
      return transfer({ width: frame.width, height: frame.height, rgb }, [rgb.buffer]);
    });
  }

  planes(): Promise<Grid> {
    return this.context.run(() => this.context.parts.pipeline.planes());
  }

  voxels(request: Settings, changes: Partial<VoxelSpec>): Promise<Grid> {
    return this.context.run(async (task) => {
      const grid = await this.context.parts.pipeline.voxels(request, changes, task);
      return transfer(grid, [grid.data.buffer]);
    });
  }

  events(range: TimeRange, threshold: number): Promise<Events> {
    return this.context.run(async (task) => {
      const { recording } = this.context.session;
      let events = allocateEvents(0);
      if (recording.events) events = await recording.events.between(range, task);
      else if (eventOrigin(recording) === 'synthesised')
        events = await synthesisedBetween(recording, range, threshold, task);
      return transfer(events, buffersOf(events));
    });
  }

  /** The summary, once the number of frames is final. */
  countFrames(): Promise<RecordingSummary> {
    return this.context.run(async (task) => {
      const { id, opened, recording } = this.context.session;
      if (recording.index?.findsFrames) await recording.index.until(() => false, task);
      return summariseRecording(id, recording, opened.report);
    });
  }

  counters(): Counters {
    const { counters, backend, openGraphs } = this.context.parts.graphs;
    return { ...counters, ...backend.counters, openGraphs };
  }

  private async adopt(
    { id, source, opened }: Omit<OpenRecording, 'recording'>,
    request: Settings,
    task: Task,
  ): Promise<RecordingSummary> {
    const { context } = this;
    const { graphs, pipeline } = context.parts;
    const base = opened.recording;
    const recording = source.degradation ? await degrade(base, source.degradation, graphs.backend) : base;
    await recording.index?.until(
      () => positionCount(recording) > request.frame || !isGrowing(recording),
      task,
    );
    const frame = Math.min(request.frame, positionCount(recording) - 1);
    await pipeline.seek(recording, { ...request, frame }, task);
    if (context.open?.opened !== opened) context.open?.opened.close();
    context.open = { id, source, opened, recording };
    const summary = (): RecordingSummary => summariseRecording(id, recording, opened.report);
    recording.index?.watch(() => context.notify({ recording: summary() }));
    return summary();
  }
}
