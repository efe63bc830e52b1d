import { type ProxyMarked, proxy, transfer } from 'comlink';
import { startBackend } from '../backends/choose';
import type { Pin } from '../contract/case';
import type { Job, JobSpec, VariantOptions } from '../contract/jobs';
import type {
  Attachment,
  EngineSummary,
  ModelForm,
  Notice,
  PaneView,
  RemovedModel,
  Source,
  SourceBlob,
  StartOptions,
} from '../contract/messages';
import type { RestoreSettings, Settings } from '../contract/settings';
import { sleep, type Task, UNWATCHED } from '../contract/task';
import type { Degrading, Engine } from '../engine/engine';
import type { ExportSpec } from '../engine/exports/exports';
import type { FrameInput } from '../engine/frame-input';
import { analyse, measure, voxelsOf } from '../engine/inspection';
import { Study } from '../engine/study';
import { buffersOf } from '../events/events';
import type { VoxelSpec } from '../events/voxels';
import type { TimeRange } from '../events/window';
import { QuestionError } from '../formats/report';
import type { FileTree } from '../formats/tree/tree';
import { type Frame, type Region, rgbOf } from '../imaging/frame';
import type { Bench } from './bench/bench';
import { figurePictures } from './figure-pictures';
import { Panes } from './panes';
import { toPicture, transferablesOf } from './pictures';
import { browserPlatform } from './platform';
import { Queue } from './queue';

export type Work<T, A extends unknown[] = []> = (
  on: { engine: Engine; task: Task },
  ...args: A
) => T | Promise<T>;

const workbench = (): Promise<typeof import('../engine/workbench')> => import('../engine/workbench');

async function jobOf(engine: Engine, spec: JobSpec, task: Task): Promise<Job> {
  if (spec.kind === 'video') return (await import('./video')).video(engine, spec, task);
  const { listPairs } = await import('../engine/jobs/dataset-pairs');
  const pairs = listPairs(engine.openRecording, spec.kind === 'scoring' ? spec.scope : 'dataset', task);
  if (spec.kind === 'scoring')
    return (await import('../engine/jobs/scoring')).scoring(engine, pairs, spec, task);
  return (await import('../engine/jobs/submission')).submission(engine, pairs, spec, task);
}

/** The loss of the device is announced a moment after the errors that it causes. */
async function letFaultsArrive({ backend }: Engine): Promise<void> {
  await Promise.allSettled([backend.idle()]);
  await sleep();
}

/** What the page can ask of the engine. A call about a frame names its settings, so none depends on an earlier one. */
export class WorkerApi {
  private notify?: (notice: Notice) => void;
  private readonly queue = new Queue((progress) => this.notify?.({ progress }));
  private readonly panes = new Panes();
  private engine?: Engine;
  private study?: Study;
  private job?: { steps: Job; task: Task };

  start(options: StartOptions, notify: (notice: Notice) => void): Promise<EngineSummary> {
    this.notify = notify;
    // A worker dies without a word. The page learns of it when this lock comes free.
    if (isSecureContext)
      void navigator.locks.request(options.lock, () => new Promise(() => notify({ holdsLock: true })));
    return this.queue.run(async () => {
      const starting = startBackend(options, {
        onFault: (fault) => {
          this.queue.halt();
          notify({ fault });
        },
        onDownload: (runtimeShare) => notify({ runtimeShare }),
      });
      // The readers and the library arrive beside the runtime, whose download need not wait for them.
      const [backend, { Engine }] = await Promise.all([starting, import('../engine/engine')]);
      this.engine = new Engine(browserPlatform(backend), (recording) => notify({ recording }));
      await this.engine.library.load(options.unsaved);
      const { kind, detail, isSoftware, threads } = backend;
      return { backend: kind, detail, isSoftware, threads, ...this.engine.models() };
    });
  }

  cancel(): void {
    this.queue.cancel();
  }

  readonly open = this.queued(
    async ({ engine, task }, id: number, source: Source, settings: Settings, tree?: FileTree) => {
      try {
        const recording = await engine.open(id, { ...source, ...(tree && { tree }) }, settings, task);
        this.panes.reset();
        return { recording };
      } catch (error) {
        if (error instanceof QuestionError) return { question: error.question };
        throw error;
      }
    },
  );
  readonly degrade = this.queued(({ engine, task }, id: number, to: Degrading, settings: Settings) =>
    engine.open(id, to, settings, task).finally(() => this.panes.reset()),
  );
  readonly recording = this.queued(({ engine, task }) => engine.summary(task));
  readonly counters = this.queued(({ engine }) => engine.counters());

  /** The one call for a picture. */
  readonly render = this.queued(async ({ engine, task }, settings: RestoreSettings, view: PaneView) => {
    const pictures = await this.panes.render(engine, settings, view, task);
    if (pictures.failure) await letFaultsArrive(engine);
    return transfer(pictures, transferablesOf(Object.values(pictures.changed)));
  });
  /** Resolves once the device has caught up, so that playback cannot run ahead of it. */
  readonly readAhead = this.queued(async ({ engine, task }, settings: Settings, encodes: boolean) => {
    // Lets the answers before this one leave first.
    await sleep();
    await engine.restorer.readAhead(engine.recording, settings, encodes, task);
    await engine.backend.idle();
  });

  readonly tune = this.queued(({ engine, task }, settings: Settings) =>
    engine.tune(engine.recording, settings, task),
  );
  readonly eventChange = this.queued(({ engine, task }, settings: Settings) =>
    this.panes.eventChange(engine, settings, task),
  );
  readonly align = this.queued(async ({ engine, task }, frame: number, searches: boolean) =>
    (await import('../engine/alignment')).align(engine.recording, frame, searches, task),
  );
  readonly removedShares = this.queued(async ({ engine, task }, frame: number) =>
    (await workbench()).removedShares(engine.recording, frame, task),
  );
  readonly nearbyEvents = this.queued(
    async ({ engine, task }, settings: Settings, region: Region, reach: number) =>
      (await workbench()).nearbyEvents(engine.recording, settings, region, reach, task),
  );
  readonly activity = this.queued(async ({ engine, task }) =>
    (await workbench()).activityOf(engine.recording, task),
  );

  readonly measure = this.withOutput(measure);
  readonly analyse = this.withOutput(analyse);
  readonly output = this.withOutput((output) => {
    const rgb = rgbOf(output);
    return transfer({ width: output.width, height: output.height, rgb }, [rgb.buffer]);
  });
  readonly planes = this.queued(async ({ engine, task }, settings: Settings) => {
    const { input, output } = await engine.restore(settings, task);
    const { width, height } = input.summary;
    return { channels: 3, width, height, data: (await output.planes()).slice() };
  });
  readonly voxels = this.queued(async ({ engine, task }, settings: Settings, changes: Partial<VoxelSpec>) => {
    const grid = await voxelsOf(engine, settings, task, { changes });
    return transfer(grid, [grid.data.buffer]);
  });
  readonly events = this.queued(async ({ engine, task }, range: TimeRange, threshold: number) => {
    const events = await engine.events(range, threshold, task);
    return transfer(events, buffersOf(events));
  });

  readonly models = this.queued(({ engine }) => engine.models());
  readonly attach = this.queued(async ({ engine, task }, attachment: Attachment, tree?: FileTree) =>
    (await import('../engine/attachments')).attach(engine, { ...attachment, tree }, task),
  );
  readonly removeResults = this.queued(({ engine }, id: string) => engine.library.removeResults(id));
  readonly addModels = this.queued(({ engine, task }, files: SourceBlob[], form?: ModelForm) =>
    engine.library.add(files, form, task),
  );
  readonly setRepeat = this.queued(({ engine }, id: string, to: number) => engine.library.setRepeat(id, to));
  readonly removeModel = this.queued(({ engine }, id: string) => engine.library.remove(id));
  readonly putModelBack = this.queued(({ engine }, removed: RemovedModel) => engine.library.putBack(removed));

  readonly exportFile = this.queued(async ({ engine, task }, settings: Settings, spec: ExportSpec) =>
    (await import('../engine/exports/exports')).exportFile(engine, settings, spec, task),
  );
  readonly figurePictures = figurePictures;
  readonly excerpt = this.queued(async ({ engine, task }, settings: Settings) =>
    (await import('../engine/exports/excerpt')).excerptOf(engine, settings, task),
  );
  readonly caseFile = this.queued(async ({ engine }, pin: Pin) =>
    (await import('../engine/exports/case-file')).writeCaseFile(
      pin,
      engine.library.stored(pin.case.settings.model),
    ),
  );
  readonly openCaseFile = this.queued(async ({ engine, task }, file: SourceBlob) => {
    const { pin, model } = await (await import('../engine/exports/case-file')).readCaseFile(file);
    if (model) pin.case.settings.model = await engine.library.addFromCase(model, task);
    return pin;
  });
  readonly zipRecord = async (record: unknown): Promise<Blob> =>
    (await import('../engine/exports/stored-record')).zipRecord(record);

  /** One picture of a study. */
  readonly variant = this.queued(async ({ engine, task }, settings: RestoreSettings, how: VariantOptions) => {
    this.study ??= new Study(engine);
    const made = await this.study.variant(settings, how, task);
    const [picture, change] = [await toPicture(made.picture), await toPicture(made.change)];
    return transfer({ variant: made.variant, picture, change }, transferablesOf([picture, change]));
  });
  readonly endStudy = this.queued(() => {
    this.study?.release();
    this.study = undefined;
  });

  /** A job runs a step at a time, as the page asks, so that the panes stay alive beside it. */
  readonly setJob = this.queued(async ({ engine }, spec: JobSpec | undefined) => {
    const task: Task = { step: (...step) => (this.job?.task ?? UNWATCHED).step(...step) };
    await this.job?.steps.return();
    // Scores and files must not depend on which way won a race.
    if (spec) await engine.backend.tuner?.reset();
    this.job = spec && { steps: await jobOf(engine, spec, task), task: UNWATCHED };
  });
  /** Undefined once the job has ended. */
  readonly advanceJob = this.queued(async ({ task }) => {
    if (!this.job) throw new Error('The engine had to restart, which stopped the job. Run it again.');
    this.job.task = task;
    return (await this.job.steps.next()).value ?? undefined;
  });

  async bench(): Promise<Bench & ProxyMarked> {
    const { Bench } = await import('./bench/bench');
    return proxy(new Bench((work) => this.queued(work)()));
  }

  private queued<A extends unknown[], T>(work: Work<T, A>): (...args: A) => Promise<T> {
    return (...args) =>
      this.queue.run(async (task) => {
        const { engine } = this;
        if (!engine) throw new Error('The engine has not started.');
        try {
          return await work({ engine, task }, ...args);
        } catch (error) {
          await letFaultsArrive(engine);
          throw error;
        }
      });
  }

  private withOutput<A extends unknown[], T>(
    use: (output: Frame, input: FrameInput, ...args: A) => T,
  ): (settings: Settings, ...args: A) => Promise<T> {
    return this.queued(async ({ engine, task }, settings: Settings, ...args: A) => {
      const { input, output } = await engine.restore(settings, task);
      return use(await output.read(), input, ...args);
    });
  }
}
