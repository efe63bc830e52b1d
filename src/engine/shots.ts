import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import { type Manifest, SEE_NET_EVENTS } from '../inference/manifest';
import type { Task } from '../tasks/task';
import { workingSize } from './fitting';
import { readMoment } from './moment';
import type { Order } from './request';
import { Shot } from './shot';
import type { Workshop } from './workshop';

interface Entry {
  recording: Recording;
  key: string;
  shot: Shot;
}

/** The shots in use: the current one, and its neighbours while they are averaged. */
export class Shots {
  private entries: Entry[] = [];

  constructor(private readonly workshop: Workshop) {}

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
    if (known) return known.shot;
    const shot = new Shot(this.workshop, await readMoment(recording, { ...spec, fit }, task));
    this.entries.push({ recording, key, shot });
    return shot;
  }

  keepOnly(isKept: (shot: Shot, recording: Recording) => boolean): void {
    const kept = this.entries.filter(({ shot, recording }) => isKept(shot, recording));
    for (const entry of this.entries) if (!kept.includes(entry)) entry.shot.release();
    this.entries = kept;
  }

  forgetModels(): void {
    for (const { shot } of this.entries) shot.forget();
  }
}
