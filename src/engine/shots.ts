import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import { type Manifest, SEE_NET_EVENTS } from '../inference/manifest';
import type { Task } from '../tasks/task';
import { workingSize } from './fitting';
import { readMoment } from './moment';
import type { Order } from './request';
import { bytesOfAll, Shot } from './shot';
import type { Workshop } from './workshop';

interface Entry {
  recording: Recording;
  key: string;
  shot: Shot;
}

/** Of the budget, what the shot on screen may keep from other models and settings. */
const SPARE_SHARE = 1 / 8;
/** Tiny frames would otherwise pile up by the thousand. */
const MOST_CACHED = 256;

/** The shots in use and, as far as the budget goes, those seen before. The most recently used comes last. */
export class Shots {
  private entries: Entry[] = [];

  constructor(
    private readonly workshop: Workshop,
    private readonly cacheBytes: number,
  ) {}

  async at(recording: Recording, order: Order, manifest: Manifest, task: Task): Promise<Shot> {
    const { window } = manifest.events ?? SEE_NET_EVENTS;
    const spec = { position: order.frame, window, spoiling: order.spoiling, ...order.events };
    const key = JSON.stringify(spec);
    const fit = (size: Size): Size => workingSize(size, manifest, this.workshop.backend.largestTensor);
    const known = this.entries.find((entry) => {
      const { summary } = entry.shot.moment;
      const fits = sameSize(summary, fit(summary.reducedFrom ?? summary));
      return entry.recording === recording && entry.key === key && fits;
    });
    const read = async (): Promise<Shot> =>
      new Shot(
        this.workshop,
        await readMoment(recording, { ...spec, fit }, task),
        this.cacheBytes * SPARE_SHARE,
      );
    const entry = known ?? { recording, key, shot: await read() };
    this.entries = [...this.entries.filter((each) => each !== entry), entry];
    return entry.shot;
  }

  /** Keeps the recording's shots that are needed, and the latest of its others that fit. */
  trim(recording: Recording | undefined, isNeeded: (shot: Shot) => boolean): void {
    const own = this.entries.filter((entry) => entry.recording === recording).map(({ shot }) => shot);
    const cached = own.filter((shot) => !isNeeded(shot)).slice(-MOST_CACHED);
    for (let bytes = bytesOfAll(cached); cached.length > 0 && bytes >= this.cacheBytes * (1 - SPARE_SHARE); )
      bytes -= cached.shift()?.bytes ?? 0;
    const kept = new Set([...cached, ...own.filter(isNeeded)]);
    for (const { shot } of this.entries) if (!kept.has(shot)) shot.release();
    this.entries = this.entries.filter(({ shot }) => kept.has(shot));
  }

  forgetModels(): void {
    for (const { shot } of this.entries) shot.forget();
  }
}
