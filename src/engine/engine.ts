import type { Backend } from '../backends/backend';
import type { Trial } from '../backends/tuning';
import type { Counters, Degradation, ModelList, RecordingSummary, Source } from '../contract/messages';
import type { RestoreSettings, Settings } from '../contract/settings';
import type { Task } from '../contract/task';
import { allocateEvents, type Events } from '../events/events';
import type { TimeRange } from '../events/window';
import { setReaders } from '../formats/platform-readers';
import type { Recording } from '../formats/recording';
import { ModelLibrary } from '../models/library';
import { degrade } from './degrade/degrade';
import { GraphCache } from './graph-cache';
import { Lpips } from './lpips';
import { type OpenRecording, openSource, summariseRecording } from './open-recording';
import type { Platform } from './platform';
import { Restorer, type Result } from './restorer';
import { smokeTest, tryModel } from './smoke-test';
import { synthesisedBetween } from './synthesised';
import { eventOrigin, isGrowing, positionCount, waitForAllFrames } from './timeline';
import { tilesFor } from './working-size';

/** In place of a source: the open one, degraded another way or not at all. */
export type Degrading = { degradation: Degradation | undefined };

/** The models, and one open recording. Its calls must not overlap, because the runtime's cannot. */
export class Engine {
  readonly backend: Backend;
  readonly graphs: GraphCache;
  readonly library: ModelLibrary;
  readonly lpips: Lpips;
  /** The one with a cache. Work on other frames than the user's makes its own. */
  readonly restorer: Restorer;
  private current?: OpenRecording;

  constructor(
    { backend, models, storage, readers }: Platform,
    private readonly onIndexing?: (recording: RecordingSummary) => void,
  ) {
    setReaders(readers);
    this.backend = backend;
    this.lpips = new Lpips(backend);
    this.graphs = new GraphCache(backend);
    this.library = new ModelLibrary(models, storage, {
      test: (model, task) => smokeTest(this.graphs, model, task),
      try: (model, on, task) =>
        tryModel(this.graphs, model, on === 'frame' ? this.restorer.latestInput : undefined, task),
      close: (model) => this.graphs.close(model),
    });
    this.restorer = new Restorer(this.graphs, this.library, backend.cacheBytes);
  }

  get openRecording(): OpenRecording {
    if (!this.current) throw new Error('No recording is open.');
    return this.current;
  }

  get recording(): Recording {
    return this.openRecording.recording;
  }

  get recordingIfOpen(): Recording | undefined {
    return this.current?.recording;
  }

  models(): ModelList {
    return { ...this.library.list(), lpipsLacks: this.lpips.missing() };
  }

  /** The open recording stays unless the new one's frame and events can be read. */
  async open(
    id: number,
    given: Source | Degrading,
    settings: Settings,
    task: Task,
  ): Promise<RecordingSummary> {
    const isNew = 'files' in given || 'excerpt' in given || 'burst' in given;
    const source = isNew ? given : { ...this.openRecording.source, ...given };
    const opened = isNew ? await openSource(given, task) : this.openRecording.opened;
    try {
      const { degradation } = source;
      const recording = degradation
        ? await degrade(opened.recording, degradation, this.backend, task, this.current?.recording)
        : opened.recording;
      if (isGrowing(recording))
        await recording.index?.until(() => positionCount(recording) > settings.frame, task);
      const frame = Math.min(settings.frame, positionCount(recording) - 1);
      await this.restorer.read(recording, { ...settings, frame }, task);
      if (isNew) this.current?.opened.close();
      const current = (this.current = { id, source, opened, recording });
      recording.index?.watch(() => this.onIndexing?.(summariseRecording(current)));
      return summariseRecording(current);
    } catch (error) {
      if (isNew) opened.close();
      throw error;
    }
  }

  restore(settings: RestoreSettings, task: Task): Promise<Result> {
    return this.restorer.restore(this.recording, settings, task);
  }

  /** Restores a frame anew, while a GPU tries faster ways to run the model. A frame in tiles would take too long. */
  async tune(recording: Recording, settings: RestoreSettings, task: Task, isCheck = false): Promise<Trial[]> {
    const { tuner, largestUntiled } = this.backend;
    const { model, frame } = await this.restorer.read(recording, settings, task);
    const { manifest } = model;
    if (!tuner || !manifest.gpuOnly || tilesFor(frame.input.summary, manifest, largestUntiled).length > 1) {
      await tuner?.reset();
      return [];
    }
    const restorer = new Restorer(this.graphs, this.library);
    return tuner
      .tune(() => restorer.restore(recording, settings, task), task, isCheck)
      .finally(() => restorer.release());
  }

  async events(range: TimeRange, threshold: number, task: Task): Promise<Events> {
    const { recording } = this;
    if (eventOrigin(recording) === 'synthesised')
      return synthesisedBetween(recording, range, threshold, task);
    return (await recording.events?.between(range, task)) ?? allocateEvents(0);
  }

  /** Once the number of frames is final. */
  async summary(task: Task): Promise<RecordingSummary> {
    await waitForAllFrames(this.recording, task);
    return summariseRecording(this.openRecording);
  }

  counters(): Counters {
    return { ...this.graphs.counters, ...this.backend.counters, openGraphs: this.graphs.openGraphs };
  }
}
