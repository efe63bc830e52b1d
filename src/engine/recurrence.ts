/** Brings a recurrent model's state up to a frame, by the shortest way that gives the same state. */
import type { RestoreSettings } from '../contract/settings';
import { isCancellation, messageOf, partOf, type Task } from '../contract/task';
import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import type { Model } from '../models/model';
import { reachOf } from '../models/reach';
import type { Recipe } from '../models/recipe';
import { stateStart } from '../models/state-spec';
import { type CarriedState, releaseState, zeroState } from './carried-state';
import type { CachedFrame } from './frame-cache';
import type { ModelRun } from './model-run';
import { hasNeighbours } from './timeline';

/** One model on one frame, with all that its state depends on. */
export interface Visit {
  recording: Recording;
  settings: RestoreSettings;
  model: Model;
  frame: CachedFrame;
  usedEvents: boolean;
  recipe: Recipe;
}

/** The state that a frame has left. */
interface Checkpoint {
  recording: Recording;
  model: Model;
  position: number;
  size: Size;
  state: CarriedState;
}

/** Stills have nothing to hand on, nor have frames that stand alone. */
function startOf({ recording, model, frame }: Visit): number {
  const { state } = model.manifest;
  const position = frame.input.summary.frame;
  const handsOn = hasNeighbours(recording) || recording.frames.count === 0;
  return state && handsOn ? stateStart(position, state, recording.firstFrame) : position;
}

function keyOf(visit: Visit): string {
  const { model, settings, usedEvents, recipe } = visit;
  const { input } = reachOf(model.manifest, settings);
  const { steps, stopAfter, branch } = recipe;
  return JSON.stringify([startOf(visit), input, settings.ablation, usedEvents, steps, stopAfter, branch]);
}

function serves(state: CarriedState | undefined, visit: Visit): boolean {
  return state?.key === keyOf(visit) && state.views >= visit.recipe.views;
}

export class Recurrence {
  private latest?: Checkpoint;

  /** The model's run on the frame, with its state if it has any. `read` gives an earlier frame. */
  async run(visit: Visit, read: (position: number) => Promise<CachedFrame>, task: Task): Promise<ModelRun> {
    const { model, frame, usedEvents } = visit;
    const run = frame.run(model, usedEvents);
    if (!model.manifest.state) this.release();
    if (!model.manifest.state || serves(run.state, visit)) return run;
    const { frame: position } = frame.input.summary;
    const key = keyOf(visit);
    const first = this.resumeAt(visit);
    let problem: string | undefined;
    for (let at = first; at < position; at++) {
      const part = partOf(task, at - first, position - first + 1);
      await part.step('Running the earlier frames');
      const earlier = await read(at).catch((error: unknown) => {
        if (isCancellation(error)) throw error;
        // A damaged frame does not cost the later ones their output.
        problem = messageOf(error);
        this.release();
      });
      if (!earlier) continue;
      const step = earlier.run(model, usedEvents);
      step.startFrom(this.take(earlier) ?? zeroState(key, problem));
      await this.keep({ ...visit, frame: earlier }, step, {
        step: (_, ...rest) => part.step('Running the earlier frames', ...rest),
      });
    }
    run.startFrom(this.take(frame) ?? zeroState(key, problem));
    return run;
  }

  /** Keeps what the run leaves, so that the next frame takes one step. */
  async remember(visit: Visit, run: ModelRun, task: Task): Promise<void> {
    const { latest } = this;
    const isKnown =
      latest?.recording === visit.recording &&
      latest.model === visit.model &&
      latest.position === visit.frame.input.summary.frame &&
      serves(latest.state, visit);
    if (visit.model.manifest.state && !isKnown) await this.keep(visit, run, task);
  }

  release(): void {
    releaseState(this.latest?.state);
    this.latest = undefined;
  }

  /** The first frame that has to run. A checkpoint that does not lead up to it is dropped. */
  private resumeAt(visit: Visit): number {
    const { latest } = this;
    const { recording, model, frame } = visit;
    const position = frame.input.summary.frame;
    if (latest?.model === model && serves(latest.state, visit)) {
      if (latest.recording === recording && latest.position < position) return latest.position + 1;
      const isNextBurst = latest.recording !== recording && latest.recording.camera === recording.camera;
      if (isNextBurst && recording.camera !== undefined && !recording.framesStandAlone) return position;
    }
    this.release();
    return startOf(visit);
  }

  /** State does not pass to a frame of another size. */
  private take({ input }: CachedFrame): CarriedState | undefined {
    if (this.latest && !sameSize(this.latest.size, input.summary)) this.release();
    const state = this.latest?.state;
    this.latest = undefined;
    return state;
  }

  private async keep({ recording, model, frame, recipe }: Visit, run: ModelRun, task: Task): Promise<void> {
    const state = await run.nextState(recipe, task);
    const { frame: position, width, height } = frame.input.summary;
    this.release();
    this.latest = { recording, model, position, size: { width, height }, state };
  }
}
