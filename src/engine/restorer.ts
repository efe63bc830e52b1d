import type { Output } from '../backends/backend';
import type { OutputSummary } from '../contract/messages';
import type { RestoreSettings, Settings } from '../contract/settings';
import { partOf, type Task } from '../contract/task';
import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import type { ModelLibrary } from '../models/library';
import type { Model } from '../models/model';
import { around, reachOf } from '../models/reach';
import { FEW_EVENTS, hasBranches, type Recipe, recipeOf } from '../models/recipe';
import { costOfB } from '../models/values';
import { eventsInOwnInterval } from './event-window';
import { type CachedFrame, FrameCache } from './frame-cache';
import type { FrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';
import type { ModelRun } from './model-run';
import { readNeighbours } from './neighbours';
import { Recurrence, type Visit } from './recurrence';
import { assertFinite } from './smoke-test';
import { hasNeighbours } from './timeline';

/** Above this, the features of every averaged frame are too much to keep between moves of B. */
const MOST_PIXELS_KEPT_AVERAGED = 1_000_000;

/** Up to so many kFLOP a pixel, and so many pixels, the network itself follows the slider. */
const [QUICK_COST, QUICK_PIXELS] = [0.25, 1_000_000];

export interface Result {
  input: FrameInput;
  summary: OutputSummary;
  /** Its memory is used again by the restorer's next other result. */
  output: Pick<Output, 'planes' | 'draw' | 'read'>;
}

/** What the settings come to for one frame. */
interface Plan extends Pick<OutputSummary, 'brightness' | 'fromReference' | 'usedEvents' | 'recipe'> {
  model: Model;
  frame: CachedFrame;
}

interface LastResult {
  model: Model;
  key: string;
  /** The key, less all that follows B. */
  butB: string;
  result: Result;
}

type RunFacts = Pick<OutputSummary, 'direction' | 'fixedTiles' | 'carriedFrames' | 'neighbourProblem'>;

function factsOf(run: ModelRun, brightness: number, recipe: Recipe): RunFacts {
  const { manifest } = run.model;
  return {
    direction: hasBranches(manifest) ? run.direction(brightness, recipe) : undefined,
    fixedTiles: manifest.fixedSize && run.tileCount,
    carriedFrames: run.state?.frames,
    neighbourProblem: run.state?.problem,
  };
}

/** From a recording and settings to a result. But for previews, what it keeps changes only how long a call takes. */
export class Restorer {
  private readonly frames: FrameCache;
  private readonly recurrence = new Recurrence();
  private lastRead?: CachedFrame;
  private lastResult?: LastResult;
  private canvas?: { size: Size; output: Output };

  /** `cacheBytes` is the budget for frames that are not in use. */
  constructor(
    private readonly graphs: GraphCache,
    private readonly library: ModelLibrary,
    private readonly cacheBytes = 0,
  ) {
    this.frames = new FrameCache(graphs, cacheBytes);
  }

  /** What was last read, for trying a new graph on. */
  get latestInput(): FrameInput | undefined {
    return this.lastRead?.input;
  }

  /** The frame and its events, without running the model. */
  async read(recording: Recording, settings: RestoreSettings, task: Task): Promise<Plan> {
    const plan = await this.plan(recording, settings, task);
    const { frame, model } = plan;
    if (frame === this.lastRead) return plan;
    // After a step along the timeline, most of the frames of the last average are needed again.
    const hasStepped = this.lastRead?.input.summary.frame !== settings.frame;
    const { before, after } = reachOf(model.manifest, settings).averaged;
    const isAveraged = ({ input: { summary } }: CachedFrame): boolean =>
      before + after > 0 &&
      summary.frame >= settings.frame - before &&
      summary.frame <= settings.frame + after;
    this.frames.trim(recording, (each) => each === frame || (hasStepped && isAveraged(each)));
    this.lastRead = frame;
    return plan;
  }

  /** Asking again for the last result gives the same object, at no cost. */
  async restore(recording: Recording, settings: RestoreSettings, task: Task): Promise<Result> {
    const { model, frame, ...plan } = await this.read(recording, settings, task);
    const { manifest } = model;
    const { input } = frame;
    const averages = !model.results && plan.recipe.temporal && (await this.isQuiet(recording, frame, task));
    const isPreview = Boolean(settings.isPreview) && (plan.recipe.views > 1 || averages);
    const key = model.results ? '' : JSON.stringify([plan, settings.fromReference, isPreview]);
    const last =
      this.lastResult?.result.input === input && this.lastResult.model === model && this.lastResult;
    if (last && last.key === key) return last.result;
    const butB = JSON.stringify([plan.usedEvents, plan.recipe]);
    const hasMoved =
      last &&
      last.butB === butB &&
      (last.result.summary.isPreview || last.result.summary.brightness !== plan.brightness);
    if (hasMoved && settings.isPreview && (isPreview || this.isSlowToMove(model, input)))
      return this.matchAgain(last, plan);
    this.lastResult = undefined;
    if (model.results) {
      const { savedResult } = await import('./saved-result');
      this.lastResult = {
        model,
        key,
        butB: '',
        result: await savedResult(model.results, manifest, recording, input),
      };
      return this.lastResult.result;
    }

    const recipe = isPreview ? { ...plan.recipe, views: 1 as const } : plan.recipe;
    const span = averages && !isPreview ? reachOf(manifest, settings).averaged : around(0);
    const read = (at: number): Promise<Plan> =>
      this.plan(recording, { ...settings, frame: at, brightness: plan.brightness }, task);
    const { found, problem } = await readNeighbours(recording, settings.frame, span, read, task);
    const plans = found.flatMap((each) =>
      each && sameSize(each.frame.input.summary, input.summary) ? each : [],
    );
    const frames = plans.map((each) => each.frame);
    const { width, height } = input.summary;
    const output = this.outputOf({ width, height });
    let own: RunFacts = {};
    for (const [index, { frame: each, brightness }] of plans.entries()) {
      const share = { output, weight: 1 / frames.length, adds: index > 0 };
      const part = partOf(task, index, frames.length);
      const visit = { recording, settings, model, frame: each, usedEvents: plan.usedEvents, recipe };
      const run = await this.runOf(visit, frames, part);
      await run.blend(brightness, recipe, share, part);
      await this.recurrence.remember(visit, run, part);
      if (each === frame) own = factsOf(run, brightness, recipe);
      if (each !== frame && width * height > MOST_PIXELS_KEPT_AVERAGED) each.releaseRuns();
    }
    if (!isPreview) this.frames.trim(recording, (each) => frames.includes(each));
    // Only a foreign graph is worth a readback before its picture.
    if (manifest.provenance.weights === 'user') await assertFinite(output, manifest.name);
    output.finish(recipe.match, plan.brightness);
    const summary = {
      ...plan,
      model: manifest.id,
      recipe,
      isPreview,
      frames: frames.length,
      sharpenedUs:
        (recipe.sharpen && plan.usedEvents && input.summary.eventCount && input.exposureUs) || undefined,
      ...own,
      neighbourProblem:
        problem ?? own.neighbourProblem ?? (manifest.frames && input.summary.neighbourProblem),
      passes: manifest.stages.length > 0 ? manifest.cascade * recipe.views * frames.length : 0,
      filter: input.summary.filter,
    };
    const result = { input, summary, output };
    this.lastResult = { model, key, butB, result };
    return result;
  }

  /** So many planes of one of the model's other values. */
  async map(
    recording: Recording,
    settings: Settings,
    value: string,
    channels: number,
    task: Task,
  ): Promise<Float32Array<ArrayBuffer>> {
    const plan = await this.read(recording, settings, task);
    const recipe = { ...plan.recipe, views: 1 as const };
    const run = await this.runOf({ ...plan, recording, settings, recipe }, [], task);
    return run.map(value, channels, plan, task);
  }

  /** Reads a frame that is about to be asked for. With `encodes`, the network starts on it too. */
  async readAhead(recording: Recording, settings: Settings, encodes: boolean, task: Task): Promise<void> {
    const { model, frame, usedEvents, brightness, recipe } = await this.plan(recording, settings, task);
    // Without a cache, a second frame's features would take new buffers.
    // A recurrent model's step waits until its frame is shown.
    if (encodes && !model.results && this.cacheBytes > 0 && !model.manifest.state)
      await frame.run(model, usedEvents).prepare(brightness, recipe, task);
  }

  release(): void {
    this.frames.trim(undefined, () => false);
    this.recurrence.release();
    this.canvas?.output.release();
    this.canvas = this.lastRead = this.lastResult = undefined;
  }

  private isSlowToMove({ manifest }: Model, { summary }: FrameInput): boolean {
    return (
      manifest.stages.length > 0 &&
      (costOfB(manifest) > QUICK_COST || summary.width * summary.height > QUICK_PIXELS)
    );
  }

  /** A preview: the last picture, brought to another B by a tone curve. */
  private matchAgain(
    last: LastResult,
    { brightness, fromReference }: Pick<Plan, 'brightness' | 'fromReference'>,
  ): Result {
    const { summary } = last.result;
    const recipe = { ...summary.recipe, match: 'curve' as const };
    this.outputOf(last.result.input.summary).finish(recipe.match, brightness);
    const result = {
      ...last.result,
      summary: { ...summary, brightness, fromReference, recipe, isPreview: true },
    };
    this.lastResult = { ...last, key: '', result };
    return result;
  }

  private async plan(recording: Recording, settings: RestoreSettings, task: Task): Promise<Plan> {
    const model = this.library.get(settings.model);
    const frame = await this.frames.get(recording, settings, model.manifest, task);
    const prompt = settings.fromReference ? frame.input.summary.referenceMean : undefined;
    return {
      model,
      frame,
      brightness: prompt ?? settings.brightness,
      fromReference: prompt !== undefined,
      usedEvents:
        settings.useEvents &&
        (model.manifest.filter ? recording.events : model.manifest.events) !== undefined,
      recipe: recipeOf(model.manifest, settings.recipe),
    };
  }

  /** The earlier frames that a state needs are let go one by one, while those `inUse` stay. */
  private runOf(visit: Visit, inUse: CachedFrame[], task: Task): Promise<ModelRun> {
    const { recording, settings, model } = visit;
    const read = (frame: number): Promise<CachedFrame> => {
      this.frames.trim(recording, (each) => each === this.lastRead || inUse.includes(each));
      return this.frames.get(recording, { ...settings, frame }, model.manifest, task);
    };
    return this.recurrence.run(visit, read, task);
  }

  /** The recording's own events decide, so that an ablation leaves the recipe as it is. */
  private async isQuiet(recording: Recording, frame: CachedFrame, task: Task): Promise<boolean> {
    if (!hasNeighbours(recording)) return false;
    frame.ownEventCount ??= await eventsInOwnInterval(recording, frame.input.summary.frame, task);
    return frame.ownEventCount < FEW_EVENTS;
  }

  private outputOf(size: Size): Output {
    if (!this.canvas || !sameSize(this.canvas.size, size)) {
      const output = this.graphs.backend.createOutput(size);
      this.canvas?.output.release();
      this.canvas = { size, output };
    }
    return this.canvas.output;
  }
}
