import type { RestoreSettings } from '../contract/settings';
import type { Task } from '../contract/task';
import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import { type Manifest, SEE_NET_EVENTS } from '../models/manifest';
import { type InputSpec, readFrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';
import { bytesOfAll, Shot } from './shot';
import { isGrowing } from './timeline';
import { workingSize } from './working-size';

interface Entry {
  recording: Recording;
  key: string;
  shot: Shot;
  /** Read again, it might come out better, so it is kept only while it is needed. */
  isProvisional: boolean;
}

/** Of the budget, what the shot on screen may keep from other models and settings. */
const SPARE_SHARE = 1 / 8;
/** Tiny frames would otherwise pile up by the thousand. */
const MOST_CACHED = 256;

/** The shots in use and, as far as the budget goes, those seen before. The most recently used comes last. */
export class FrameCache {
  private entries: Entry[] = [];

  constructor(
    private readonly graphs: GraphCache,
    private readonly cacheBytes: number,
  ) {}

  async at(recording: Recording, order: RestoreSettings, manifest: Manifest, task: Task): Promise<Shot> {
    const { window } = manifest.events ?? SEE_NET_EVENTS;
    const spec = { position: order.frame, window, ablation: order.ablation, ...order.events };
    const key = JSON.stringify(spec);
    const fit = (size: Size): Size => workingSize(size, manifest, this.graphs.backend.largestTensor);
    const known = this.entries.find((entry) => {
      const { summary } = entry.shot.moment;
      const fits = sameSize(summary, fit(summary.reducedFrom ?? summary));
      return entry.recording === recording && entry.key === key && fits;
    });
    const entry = known ?? (await this.read(recording, key, { ...spec, fit }, task));
    this.entries = [...this.entries.filter((each) => each !== entry), entry];
    return entry.shot;
  }

  /** Keeps the recording's shots that are needed, and the latest of its others that fit. */
  trim(recording: Recording | undefined, isNeeded: (shot: Shot) => boolean): void {
    const own = this.entries.filter((entry) => entry.recording === recording);
    const needed = own.map(({ shot }) => shot).filter(isNeeded);
    const cached = own
      .flatMap(({ shot, isProvisional }) => (isProvisional || needed.includes(shot) ? [] : shot))
      .slice(-MOST_CACHED);
    for (const shot of cached) shot.rest();
    for (let bytes = bytesOfAll(cached); cached.length > 0 && bytes >= this.cacheBytes * (1 - SPARE_SHARE); )
      bytes -= cached.shift()?.bytes ?? 0;
    const kept = new Set([...cached, ...needed]);
    for (const { shot } of this.entries) if (!kept.has(shot)) shot.release();
    this.entries = this.entries.filter(({ shot }) => kept.has(shot));
  }

  forgetModels(): void {
    for (const { shot } of this.entries) shot.forget();
  }

  private async read(recording: Recording, key: string, spec: InputSpec, task: Task): Promise<Entry> {
    const isIndexing = isGrowing(recording) && recording.index?.progress !== undefined;
    const moment = await readFrameInput(recording, spec, task);
    const shot = new Shot(this.graphs, moment, this.cacheBytes * SPARE_SHARE);
    return {
      recording,
      key,
      shot,
      isProvisional: isIndexing || moment.summary.neighbourProblem !== undefined,
    };
  }
}
