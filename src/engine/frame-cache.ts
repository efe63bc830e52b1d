import type { LoadedEvents } from '../backends/backend';
import { cleaningsOf } from '../contract/cleanings';
import type { RestoreSettings } from '../contract/settings';
import type { Task } from '../contract/task';
import { cleaned } from '../formats/cleaned';
import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import type { Manifest } from '../models/manifest';
import type { Model } from '../models/model';
import { reachOf } from '../models/reach';
import { bytesOfInput, type FrameInput, readFrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';
import { ModelRun } from './model-run';
import { isGrowing } from './timeline';
import { workingSize } from './working-size';

/** A frame's input with its events on the back end, and what models have made of it so far. */
export type CachedFrame = Pick<Entry, 'input' | 'events' | 'ownEventCount' | 'run' | 'releaseRuns'>;

/** Of the budget, what the frame in use may keep from other models and settings. */
const SPARE_SHARE = 1 / 8;
/** Tiny frames would otherwise pile up by the thousand. */
const MOST_CACHED = 256;

function bytesOfAll(holders: { bytes: number }[]): number {
  return holders.reduce((sum, { bytes }) => sum + bytes, 0);
}

class Entry {
  readonly events: LoadedEvents;
  /** In the frame's own interval, once they have been counted. */
  ownEventCount?: number;
  /** The most recently used comes last. */
  runs: ModelRun[] = [];

  constructor(
    private readonly graphs: GraphCache,
    private readonly spareBytes: number,
    readonly input: FrameInput,
    /** A provisional one might come out better if read again, so it is kept only while it is needed. */
    readonly origin: { recording: Recording; key: string; isProvisional: boolean },
  ) {
    this.events = graphs.backend.loadEvents(input.window);
  }

  get bytes(): number {
    return bytesOfInput(this.input) + bytesOfAll(this.runs);
  }

  run(model: Model, usesEvents: boolean): ModelRun {
    const events = usesEvents ? this.events : this.graphs.noEvents;
    const wanted =
      this.runs.find((each) => each.model === model && each.events === events) ??
      new ModelRun(this.graphs, model, this.input, events);
    this.runs = [...this.runs.filter((each) => each !== wanted), wanted];
    // The others make it instant to switch the events, or the model, and back.
    while (this.runs.length > 1 && bytesOfAll(this.runs.slice(0, -1)) >= this.spareBytes)
      this.runs.shift()?.release();
    return wanted;
  }

  releaseRuns(): void {
    for (const each of this.runs.splice(0)) each.release();
  }
}

/** The frames in use and, as far as the budget goes, those seen before. */
export class FrameCache {
  /** The most recently used comes last. */
  private entries: Entry[] = [];

  constructor(
    private readonly graphs: GraphCache,
    private readonly budget: number,
  ) {}

  async get(
    recording: Recording,
    settings: RestoreSettings,
    manifest: Manifest,
    task: Task,
  ): Promise<CachedFrame> {
    const spec = {
      ...reachOf(manifest, settings).input,
      position: settings.frame,
      ablation: settings.ablation,
    };
    const key = JSON.stringify(spec);
    const fit = (size: Size): Size => workingSize(size, manifest, this.graphs.backend.largestTensor);
    let entry = this.entries.find(
      ({ origin, input: { summary } }) =>
        origin.recording === recording &&
        origin.key === key &&
        sameSize(summary, fit(summary.reducedFrom ?? summary)),
    );
    if (!entry) {
      const isIndexing = isGrowing(recording) && recording.index?.progress !== undefined;
      const input = await readFrameInput(cleaned(recording, cleaningsOf(spec)), spec, fit, task);
      const isProvisional = isIndexing || input.summary.neighbourProblem !== undefined;
      entry = new Entry(this.graphs, this.budget * SPARE_SHARE, input, { recording, key, isProvisional });
    }
    this.entries = [...this.entries.filter((each) => each !== entry), entry];
    return entry;
  }

  /** Keeps the recording's frames that are needed, and the latest of its others that fit. */
  trim(recording: Recording | undefined, isNeeded: (frame: CachedFrame) => boolean): void {
    const own = this.entries.filter(({ origin }) => origin.recording === recording);
    const needed = own.filter(isNeeded);
    const cached = own
      .filter((each) => !each.origin.isProvisional && !needed.includes(each))
      .slice(-MOST_CACHED);
    for (const run of cached.flatMap(({ runs }) => runs)) run.releaseInputs();
    for (let bytes = bytesOfAll(cached); cached.length > 0 && bytes >= this.budget * (1 - SPARE_SHARE); )
      bytes -= cached.shift()?.bytes ?? 0;
    const kept = new Set([...cached, ...needed]);
    for (const entry of this.entries.filter((each) => !kept.has(each))) {
      entry.releaseRuns();
      entry.events.release();
    }
    this.entries = this.entries.filter((each) => kept.has(each));
  }
}
