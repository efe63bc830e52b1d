import { type ProxyMarked, proxy, transfer } from 'comlink';
import { startBackend } from '../backends/choose';
import type { Pin } from '../contract/case';
import type { Job, JobSpec, JobUpdate, VariantOptions, VariantPictures } from '../contract/jobs';
import type * as Message from '../contract/messages';
import type { RestoreSettings, Settings } from '../contract/settings';
import { sleep, type Task, UNWATCHED } from '../contract/task';
import { Engine } from '../engine/engine';
import type { ExportSpec } from '../engine/exports/exports';
import type { FrameInput } from '../engine/frame-input';
import { analyse, measure } from '../engine/inspection';
import { Study } from '../engine/study';
import { buffersOf, type Events } from '../events/events';
import type { VoxelSpec } from '../events/voxels';
import type { TimeRange } from '../events/window';
import { QuestionError } from '../formats/report';
import { type Frame, type Region, rgbOf, type Size } from '../imaging/frame';
import type { Bench } from './bench/bench';
import { bitmapsOf, toPicture } from './bitmaps';
import { Panes } from './panes';
import { browserPlatform } from './platform';
import { Queue } from './queue';

export type Run = <T>(work: (engine: Engine, task: Task) => T | Promise<T>) => Promise<T>;

async function jobOf(engine: Engine, spec: JobSpec, task: Task): Promise<Job> {
  if (spec.kind === 'scoring') return (await import('../engine/jobs/scoring')).scoring(engine, spec, task);
  if (spec.kind === 'video') return (await import('./video')).video(engine, spec, task);
  return (await import('../engine/jobs/submission')).submission(engine, spec, task);
}

/** The loss of the device is announced a moment after the errors that it causes. */
async function letFaultsArrive({ backend }: Engine): Promise<void> {
  await Promise.allSettled([backend.idle()]);
  await sleep();
}

/** What the page can ask of the engine. A call about a frame names its settings, so none depends on an earlier one. */
export class WorkerApi {
  private notify?: (notice: Message.Notice) => void;
  private readonly queue = new Queue((progress) => this.notify?.({ progress }));
  private readonly panes = new Panes();
  private engine?: Engine;
  private study?: Study;
  private job?: { steps: Job; task: Task };

  start(
    options: Message.StartOptions,
    notify: (notice: Message.Notice) => void,
  ): Promise<Message.EngineSummary> {
    this.notify = notify;
    // A worker dies without a word. The page learns of it when this lock comes free.
    if (isSecureContext)
      void navigator.locks.request(options.lock, () => new Promise(() => notify({ holdsLock: true })));
    return this.queue.run(async () => {
      const backend = await startBackend(options, {
        onFault: (fault) => {
          this.queue.halt();
          notify({ fault });
        },
        onDownload: (runtimeShare) => notify({ runtimeShare }),
      });
      this.engine = new Engine(browserPlatform(backend), (recording) => notify({ recording }));
      await this.engine.library.load(options.unsaved);
      const { kind, detail, isSoftware, threads } = backend;
      return { backend: kind, detail, isSoftware, threads, ...this.engine.library.list() };
    });
  }

  cancel(): void {
    this.queue.cancel();
  }

  open(id: number, source: Message.Source, settings: Settings): Promise<Message.OpenResult> {
    return this.run(async (engine, task) => {
      try {
        const recording = await engine.open(id, source, settings, task);
        this.panes.reset();
        return { recording };
      } catch (error) {
        if (error instanceof QuestionError) return { question: error.question };
        throw error;
      }
    });
  }

  degrade(
    id: number,
    degradation: Message.Degradation | undefined,
    settings: Settings,
  ): Promise<Message.RecordingSummary> {
    return this.run((engine, task) =>
      engine.degrade(id, degradation, settings, task).finally(() => this.panes.reset()),
    );
  }

  /** The one call for a picture. */
  render(settings: RestoreSettings, view: Message.PaneView): Promise<Message.Pictures> {
    return this.run(async (engine, task) => {
      const pictures = await this.panes.render(engine, settings, view, task);
      if (pictures.failure) await letFaultsArrive(engine);
      return transfer(pictures, bitmapsOf(Object.values(pictures.changed)));
    });
  }

  /** Resolves once the device has caught up, so that playback cannot run ahead of it. */
  readAhead(settings: Settings, { encodes = false } = {}): Promise<void> {
    return this.run(async ({ restorer, recording, backend }, task) => {
      // Lets the answers before this one leave first.
      await sleep();
      await restorer.readAhead(recording, settings, encodes, task);
      await backend.idle();
    });
  }

  measure(settings: Settings, isQuick = false): Promise<Message.Measurement> {
    return this.withOutput(settings, (output, input) => measure(output, input, isQuick));
  }

  analyse(settings: Settings, region?: Region): Promise<Message.Analysis> {
    return this.withOutput(settings, (output, input) => analyse(output, input, region));
  }

  output(settings: Settings): Promise<Size & { rgb: Uint8Array }> {
    return this.withOutput(settings, (output) => {
      const rgb = rgbOf(output);
      return transfer({ width: output.width, height: output.height, rgb }, [rgb.buffer]);
    });
  }

  planes(settings: Settings): Promise<Message.Grid> {
    return this.run(async (engine, task) => {
      const { input, output } = await engine.restore(settings, task);
      return {
        channels: 3,
        width: input.summary.width,
        height: input.summary.height,
        data: (await output.planes()).slice(),
      };
    });
  }

  voxels(settings: Settings, changes: Partial<VoxelSpec>): Promise<Message.Grid> {
    return this.run(({ restorer, recording }, task) =>
      restorer.voxels(recording, settings, { changes }, task),
    ).then((grid) => transfer(grid, [grid.data.buffer]));
  }

  async events(range: TimeRange, threshold: number): Promise<Events> {
    const events = await this.run((engine, task) => engine.events(range, threshold, task));
    return transfer(events, buffersOf(events));
  }

  recording(): Promise<Message.RecordingSummary> {
    return this.run((engine, task) => engine.summary(task));
  }

  counters(): Promise<Message.Counters> {
    return this.run((engine) => engine.counters());
  }

  models(): Promise<Message.ModelList> {
    return this.run(({ library }) => library.list());
  }

  addModels(files: Message.SourceBlob[], form?: Message.ModelForm): Promise<Message.AddResult> {
    return this.run(({ library }, task) => library.add(files, form, task));
  }

  setRepeat(id: string, repeat: number): Promise<void> {
    return this.run(({ library }) => library.setRepeat(id, repeat));
  }

  removeModel(id: string): Promise<void> {
    return this.run(({ library }) => library.remove(id));
  }

  /** Of a pin that the page could not read, or of the unreadable model with that id. */
  zipRecord(of: { record: unknown } | { model: string }): Promise<Blob> {
    return this.run(async ({ library }) =>
      (await import('../engine/exports/stored-record')).zipRecord(
        'record' in of ? of.record : library.unreadableRecord(of.model),
      ),
    );
  }

  exportFile(settings: Settings, spec: ExportSpec): Promise<Blob> {
    return this.run(async (engine, task) =>
      (await import('../engine/exports/exports')).exportFile(engine, settings, spec, task),
    );
  }

  excerpt(settings: Settings): Promise<{ excerpt: Blob; excerptFrame: number }> {
    return this.run(async (engine, task) =>
      (await import('../engine/exports/excerpt')).excerptOf(engine, settings, task),
    );
  }

  caseFile(pin: Pin): Promise<Blob> {
    return this.run(async ({ library }) =>
      (await import('../engine/exports/case-file')).writeCaseFile(
        pin,
        library.stored(pin.case.settings.model),
      ),
    );
  }

  openCaseFile(file: Message.SourceBlob): Promise<Pin> {
    return this.run(async ({ library }, task) => {
      const { pin, model } = await (await import('../engine/exports/case-file')).readCaseFile(file);
      if (model) pin.case.settings.model = await library.addFromCase(model, task);
      return pin;
    });
  }

  /** One picture of a study. */
  variant(settings: RestoreSettings, options: VariantOptions): Promise<VariantPictures> {
    return this.run(async (engine, task) => {
      this.study ??= new Study(engine);
      const made = await this.study.variant(settings, options, task);
      const [picture, change] = [await toPicture(made.picture), await toPicture(made.change)];
      return transfer({ variant: made.variant, picture, change }, bitmapsOf([picture, change]));
    });
  }

  endStudy(): Promise<void> {
    return this.run(() => {
      this.study?.release();
      this.study = undefined;
    });
  }

  /** A job runs a step at a time, as the page asks, so that the panes stay alive beside it. */
  startJob(spec: JobSpec): Promise<void> {
    return this.run(async (engine) => {
      const task: Task = { step: (...step) => (this.job?.task ?? UNWATCHED).step(...step) };
      await this.job?.steps.return();
      this.job = { steps: await jobOf(engine, spec, task), task: UNWATCHED };
    });
  }

  /** Undefined once the job has ended. */
  advanceJob(): Promise<JobUpdate | undefined> {
    return this.run(async (_, task) => {
      if (!this.job) throw new Error('The engine had to restart, which stopped the job. Run it again.');
      this.job.task = task;
      return (await this.job.steps.next()).value ?? undefined;
    });
  }

  endJob(): Promise<void> {
    return this.run(async () => {
      await this.job?.steps.return();
      this.job = undefined;
    });
  }

  async bench(): Promise<Bench & ProxyMarked> {
    return proxy(new (await import('./bench/bench')).Bench(this.run));
  }

  private readonly run: Run = (work) =>
    this.queue.run(async (task) => {
      const { engine } = this;
      if (!engine) throw new Error('The engine has not started.');
      try {
        return await work(engine, task);
      } catch (error) {
        await letFaultsArrive(engine);
        throw error;
      }
    });

  private withOutput<T>(settings: Settings, use: (output: Frame, input: FrameInput) => T): Promise<T> {
    return this.run(async (engine, task) => {
      const { input, output } = await engine.restore(settings, task);
      return use(await output.read(), input);
    });
  }
}
