/** A second restoration of the frame on screen, which the wipe and the maps hold the output against. */
import { readsEvents } from '../contract/event-origin';
import type { RestoreSettings } from '../contract/settings';
import type { Task } from '../contract/task';
import type { OtherPicture } from '../contract/view-settings';
import type { Engine } from './engine';
import { Restorer, type Result } from './restorer';

export class OtherRestorer {
  private readonly restorer: Restorer;

  constructor(private readonly engine: Engine) {
    this.restorer = new Restorer(engine.graphs, engine.library);
  }

  /** `own` is the output. It is given back where the other settings come to the same. */
  async restore(own: Result, settings: RestoreSettings, other: OtherPicture, task: Task): Promise<Result> {
    const { library, recording } = this.engine;
    const isOwnModel = other.otherModel === settings.model || !library.has(other.otherModel);
    const hasEvents =
      readsEvents(library.get(settings.model).manifest) && own.input.summary.eventOrigin !== 'none';
    const hasOwnB = other.otherBrightness === 0;
    if (isOwnModel && hasOwnB && (!hasEvents || other.otherEvents === settings.useEvents)) return own;
    const changes = {
      useEvents: other.otherEvents,
      ...(!isOwnModel && { model: other.otherModel, recipe: {} }),
      ...(!hasOwnB && { brightness: other.otherBrightness, fromReference: false }),
    };
    return this.restorer.restore(recording, { ...settings, ...changes }, task);
  }

  release(): void {
    this.restorer.release();
  }
}
