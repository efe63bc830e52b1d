import type { LoadedEvents } from '../backends/backend';
import type { Model } from '../models/model';
import { bytesOfInput, type FrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';
import { ModelRun } from './model-run';

export const NEEDS_FRAMES = 'Restoration needs frames, and this recording holds events alone.';

export function bytesOfAll(holders: { bytes: number }[]): number {
  return holders.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** A moment with its events on the back end, and what models have made of it so far. */
export class Shot {
  /** Differs between any two shots, even across a restart of the engine. */
  readonly key = Math.random().toString(36);
  readonly events: LoadedEvents;
  /** The most recently used comes last. */
  private restorations: ModelRun[] = [];

  constructor(
    private readonly graphs: GraphCache,
    readonly moment: FrameInput,
    private readonly spareBytes: number,
  ) {
    this.events = graphs.backend.loadEvents(moment.window);
  }

  get bytes(): number {
    return bytesOfInput(this.moment) + bytesOfAll(this.restorations);
  }

  restoration(model: Model, usesEvents: boolean): ModelRun {
    const { frame, summary } = this.moment;
    if (!frame) throw new Error(NEEDS_FRAMES);
    const events = usesEvents ? this.events : this.graphs.noEvents;
    const wanted =
      this.restorations.find((each) => each.model === model && each.events === events) ??
      new ModelRun(this.graphs, model, { frame, mean: summary.inputMean ?? 0 }, events);
    this.restorations = [...this.restorations.filter((each) => each !== wanted), wanted];
    // The others make it instant to switch the events, or the model, and back.
    while (this.restorations.length > 1 && bytesOfAll(this.restorations.slice(0, -1)) >= this.spareBytes)
      this.restorations.shift()?.release();
    return wanted;
  }

  rest(): void {
    for (const each of this.restorations) each.rest();
  }

  /** Lets go of what models have made. */
  forget(): void {
    for (const each of this.restorations.splice(0)) each.release();
  }

  release(): void {
    this.forget();
    this.events.release();
  }
}
