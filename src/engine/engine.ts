import { transfer } from 'comlink';
import pLimit from 'p-limit';
import { allocateEvents, type Events } from '../events/events';
import type { VoxelSpec } from '../events/voxels';
import type { TimeRange } from '../events/window';
import { type Opened, openFiles } from '../formats/open';
import type { Recording } from '../formats/recording';
import { QuestionError } from '../formats/report';
import { rgbOf, type Size } from '../imaging/frame';
import { createTask, type Task } from '../tasks/task';
import { startBackend } from './backends/choose';
import { degrade } from './degrade/degrade';
import { ModelDesk } from './model-desk';
import { type Grid, Pipeline } from './pipeline';
import type {
  AddResult,
  BackendChoice,
  Counters,
  Degradation,
  EngineSummary,
  InputPictures,
  Measurement,
  ModelForm,
  ModelSummary,
  MomentSummary,
  Notice,
  OpenResult,
  OutputSummary,
  RecordingSummary,
  RenderRequest,
  Source,
  SourceBlob,
} from './protocol';
import { Shelf } from './shelf';
import { listPublications, summariseRecording } from './summaries';
import { synthesisedBetween } from './synthesised';
import { eventOrigin } from './timeline';
import { Workshop } from './workshop';

interface Session {
  id: number;
  opened: Opened;
  /** The opened recording, or its degraded form. */
  recording: Recording;
}

/** The worker's interface. Calls run one at a time, because the runtime cannot overlap two. */
export class Engine {
  private readonly queue = pLimit(1);
  private running = new AbortController();
  private notify: (notice: Notice) => void = () => undefined;
  private readonly shelf = new Shelf();
  private started?: { workshop: Workshop; pipeline: Pipeline; desk: ModelDesk };
  private session?: Session;

  start(choice: BackendChoice, notify: (notice: Notice) => void): Promise<EngineSummary> {
    this.notify = notify;
    return this.run(async () => {
      const backend = await startBackend(choice, (fault) => notify({ fault }));
      const workshop = new Workshop(backend);
      const pipeline = new Pipeline(workshop, this.shelf);
      this.started = {
        workshop,
        pipeline,
        desk: new ModelDesk(this.shelf, workshop, (model) => pipeline.forget(model)),
      };
      await this.shelf.load();
      return {
        backend: backend.kind,
        detail: backend.detail,
        models: this.shelf.summaries(),
        publications: listPublications(),
      };
    });
  }

  cancel(): void {
    this.running.abort();
  }

  addModels(files: SourceBlob[], form?: ModelForm): Promise<AddResult> {
    return this.run((task) => this.parts.desk.add(files, form, task));
  }

  setRepeat(id: string, repeat: number): Promise<ModelSummary[]> {
    return this.run(() => this.parts.desk.setRepeat(id, repeat).then(() => this.shelf.summaries()));
  }

  removeModel(id: string): Promise<ModelSummary[]> {
    return this.run(() => this.parts.desk.remove(id).then(() => this.shelf.summaries()));
  }

  /** The open recording is replaced only once the new one's frame and events have been read. */
  open(source: Source, request: RenderRequest): Promise<OpenResult> {
    return this.run(async (task) => {
      let opened: Opened | undefined;
      try {
        opened = await openFiles(source.files, source.choices, task);
        return { recording: await this.adopt(opened, source.degradation, request, task) };
      } catch (error) {
        opened?.close();
        if (error instanceof QuestionError) return { question: error.question };
        throw error;
      }
    });
  }

  degrade(degradation: Degradation | undefined, request: RenderRequest): Promise<RecordingSummary> {
    return this.run((task) => this.adopt(this.current.opened, degradation, request, task));
  }

  /** Pictures come along unless the page says that it already shows this moment. */
  seek(
    request: RenderRequest,
    shownKey?: string,
  ): Promise<{ moment: MomentSummary; pictures?: InputPictures }> {
    return this.run(async (task) => {
      const moment = await this.pipeline.seek(this.current.recording, request, task);
      if (moment.key === shownKey) return { moment };
      const pictures = await this.pipeline.drawInputs();
      const bitmaps = [pictures.input, pictures.events, pictures.reference];
      return transfer(
        { moment, pictures },
        bitmaps.filter((bitmap) => bitmap !== undefined),
      );
    });
  }

  restore(request: RenderRequest): Promise<{ bitmap: ImageBitmap; summary: OutputSummary }> {
    return this.run(async (task) => {
      const result = await this.pipeline.restore(request, task);
      return transfer(result, [result.bitmap]);
    });
  }

  measure(): Promise<Measurement> {
    return this.run(() => this.pipeline.measure());
  }

  output(): Promise<Size & { rgb: Uint8Array }> {
    return this.run(async () => {
      const frame = await this.pipeline.output();
      const rgb = rgbOf(frame);
      return transfer({ width: frame.width, height: frame.height, rgb }, [rgb.buffer]);
    });
  }

  planes(): Promise<Grid> {
    return this.run(() => this.pipeline.planes());
  }

  voxels(request: RenderRequest, changes: Partial<VoxelSpec>): Promise<Grid> {
    return this.run(async (task) => {
      const grid = await this.pipeline.voxels(request, changes, task);
      return transfer(grid, [grid.data.buffer]);
    });
  }

  events(range: TimeRange): Promise<Events> {
    return this.run(async (task) => {
      const { recording } = this.current;
      let events = allocateEvents(0);
      if (recording.events) events = await recording.events.between(range, task);
      else if (eventOrigin(recording) === 'synthesised')
        events = await synthesisedBetween(recording, range, task);
      return transfer(events, [events.t.buffer, events.x.buffer, events.y.buffer, events.p.buffer]);
    });
  }

  /** The summary, once the number of frames is final. */
  countFrames(): Promise<RecordingSummary> {
    return this.run(async (task) => {
      const { id, opened, recording } = this.current;
      if (recording.index?.findsFrames) await recording.index.until(() => false, task);
      return summariseRecording(id, recording, opened.report);
    });
  }

  counters(): Counters {
    const { counters, backend } = this.parts.workshop;
    return { ...counters, ...backend.counters };
  }

  private async adopt(
    opened: Opened,
    degradation: Degradation | undefined,
    request: RenderRequest,
    task: Task,
  ): Promise<RecordingSummary> {
    const base = opened.recording;
    const recording = degradation ? await degrade(base, degradation, this.parts.workshop.backend) : base;
    const frame = Math.min(request.frame, Math.max(recording.frames.count - 1, 0));
    await this.pipeline.seek(recording, { ...request, frame }, task);
    if (this.session?.opened !== opened) this.session?.opened.close();
    const id = (this.session?.id ?? 0) + 1;
    this.session = { id, opened, recording };
    const summary = (): RecordingSummary => summariseRecording(id, recording, opened.report);
    recording.index?.watch(() => this.notify({ recording: summary() }));
    return summary();
  }

  private get pipeline(): Pipeline {
    return this.parts.pipeline;
  }

  private get parts(): NonNullable<Engine['started']> {
    if (!this.started) throw new Error('The engine has not started.');
    return this.started;
  }

  private get current(): Session {
    if (!this.session) throw new Error('No recording is open.');
    return this.session;
  }

  private run<T>(work: (task: Task) => Promise<T>): Promise<T> {
    return this.queue(async () => {
      this.running = new AbortController();
      let hasReported = false;
      const task = createTask(this.running.signal, (progress) => {
        hasReported = true;
        this.notify({ progress });
      });
      try {
        return await work(task);
      } finally {
        if (hasReported) this.notify({ progress: undefined });
      }
    });
  }
}
