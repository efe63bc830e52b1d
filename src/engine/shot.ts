import type { Model } from '../inference/catalogue';
import type { LoadedEvents } from './backends/backend';
import type { Moment } from './moment';
import { Restoration } from './restoration';
import type { Workshop } from './workshop';

export const NEEDS_FRAMES = 'Restoration needs frames, and this recording holds events alone.';

/** A moment with its events on the back end, and what one model has made of it so far. */
export class Shot {
  /** Differs between any two shots, even across a restart of the engine. */
  readonly key = Math.random().toString(36);
  readonly events: LoadedEvents;
  private latest?: Restoration;

  constructor(
    private readonly workshop: Workshop,
    readonly moment: Moment,
  ) {
    this.events = workshop.backend.loadEvents(moment.window);
  }

  restoration(model: Model, usesEvents: boolean): Restoration {
    const { frame, summary } = this.moment;
    if (!frame) throw new Error(NEEDS_FRAMES);
    const events = usesEvents ? this.events : this.workshop.noEvents;
    if (this.latest?.model !== model || this.latest.events !== events) this.forget();
    this.latest ??= new Restoration(this.workshop, model, { frame, mean: summary.inputMean ?? 0 }, events);
    return this.latest;
  }

  /** Lets go of what a model has made. */
  forget(): void {
    this.latest?.release();
    this.latest = undefined;
  }

  release(): void {
    this.forget();
    this.events.release();
  }
}
