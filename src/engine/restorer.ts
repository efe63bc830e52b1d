import type { Output } from '../backends/backend';
import type { Grid, OutputSummary } from '../contract/messages';
import type { RestoreSettings } from '../contract/settings';
import { partOf, type Task } from '../contract/task';
import type { VoxelSpec } from '../events/voxels';
import type { Recording } from '../formats/recording';
import { type Size, sameSize } from '../imaging/frame';
import { pasteTile, tilesOf } from '../imaging/tiles';
import type { ModelLibrary } from '../models/library';
import { parseEventSpec, SEE_NET_EVENTS } from '../models/manifest';
import type { Model } from '../models/model';
import { reachOf } from '../models/reach';
import { FEW_EVENTS, hasBranches, type Recipe, recipeOf } from '../models/recipe';
import { eventsInOwnInterval } from './event-window';
import { type CachedFrame, FrameCache } from './frame-cache';
import type { FrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';
import { type Neighbours, readNeighbours } from './neighbours';
import { assertFinite } from './smoke-test';
import { hasNeighbours } from './timeline';

/** Above this, the features of every averaged frame are too much to keep between moves of B. */
const MOST_PIXELS_KEPT_AVERAGED = 1_000_000;

export interface Result {
  input: FrameInput;
  summary: OutputSummary;
  /** Its memory is used again by the restorer's next other result. */
  output: Output;
}

/** What the settings come to for one frame. */
interface Plan {
  model: Model;
  frame: CachedFrame;
  brightness: number;
  fromReference: boolean;
  usedEvents: boolean;
  recipe: Recipe;
}

/** From a recording and settings to a result. What it keeps between calls changes only how long they take. */
export class Restorer {
  private readonly frames: FrameCache;
  private lastRead?: CachedFrame;
  private lastResult?: { model: Model; key: string; result: Result };
  private canvas?: { size: Size; output: Output };

  /** `cacheBytes` is the budget for frames that are not in use. */
  constructor(
    private readonly graphs: GraphCache,
    private readonly library: ModelLibrary,
    private readonly cacheBytes = 0,
  ) {
    this.frames = new FrameCache(graphs, cacheBytes);
  }

  /** The frame and its events, without running the model. */
  async read(recording: Recording, settings: RestoreSettings, task: Task): Promise<CachedFrame> {
    const { manifest } = this.library.get(settings.model);
    const frame = await this.frames.get(recording, settings, manifest, task);
    if (frame === this.lastRead) return frame;
    // After a step along the timeline, most of the frames of the last average are needed again.
    const hasStepped = this.lastRead?.input.summary.frame !== settings.frame;
    const { before, after } = reachOf(manifest, settings).averaged;
    const isAveraged = ({ input: { summary } }: CachedFrame): boolean =>
      before + after > 0 &&
      summary.frame >= settings.frame - before &&
      summary.frame <= settings.frame + after;
    this.frames.trim(recording, (each) => each === frame || (hasStepped && isAveraged(each)));
    this.lastRead = frame;
    return frame;
  }

  /** Asking again for the last result gives the same object, at no cost. */
  async restore(recording: Recording, settings: RestoreSettings, task: Task): Promise<Result> {
    const { model, frame, ...plan } = this.plan(await this.read(recording, settings, task), settings);
    const { manifest } = model;
    const { input } = frame;
    const averages = plan.recipe.temporal && (await this.isQuiet(recording, frame, task));
    const isPreview = Boolean(settings.isPreview) && (plan.recipe.views > 1 || averages);
    const key = JSON.stringify([plan, settings.fromReference, isPreview]);
    const last = this.lastResult;
    if (last?.result.input === input && last.model === model && last.key === key) return last.result;
    this.lastResult = undefined;

    const own = frame.run(model, plan.usedEvents);
    const recipe = isPreview ? { ...plan.recipe, views: 1 as const } : plan.recipe;
    const { found = [], problem } =
      averages && !isPreview ? await this.averaged(recording, settings, task) : {};
    const others = found.flatMap((each) =>
      each && each !== frame && sameSize(each.input.summary, input.summary) ? each : [],
    );
    const frames = [frame, ...others];
    const { width, height } = input.summary;
    const output = this.outputOf({ width, height });
    for (const [index, each] of frames.entries()) {
      const { brightness } = this.plan(each, { ...settings, brightness: plan.brightness });
      const share = { output, weight: 1 / frames.length, adds: index > 0 };
      await each
        .run(model, plan.usedEvents)
        .blend(brightness, recipe, share, partOf(task, index, frames.length));
      if (index > 0 && width * height > MOST_PIXELS_KEPT_AVERAGED) each.releaseRuns();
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
      neighbourProblem: problem,
      passes: manifest.stages.length > 0 ? manifest.cascade * recipe.views * frames.length : 0,
      direction: hasBranches(manifest) ? own.direction(plan.brightness, recipe) : undefined,
      fixedTiles: manifest.fixedSize && own.tileCount,
    };
    const result = { input, summary, output };
    this.lastResult = { model, key, result };
    return result;
  }

  /** Reads a frame that is about to be asked for. With `encodes`, the network starts on it too. */
  async readAhead(
    recording: Recording,
    settings: RestoreSettings,
    encodes: boolean,
    task: Task,
  ): Promise<void> {
    const frame = await this.frames.get(recording, settings, this.library.get(settings.model).manifest, task);
    // Without a cache, a second frame's features would take new buffers.
    if (!encodes || this.cacheBytes === 0) return;
    const { model, usedEvents, brightness, recipe } = this.plan(frame, settings);
    await frame.run(model, usedEvents).prepare(brightness, recipe, task);
  }

  /** One of the maps that a model offers for display. */
  async map(
    recording: Recording,
    settings: RestoreSettings,
    value: string,
    task: Task,
  ): Promise<Float32Array<ArrayBuffer>> {
    const { model, frame, usedEvents, brightness, recipe } = this.plan(
      await this.read(recording, settings, task),
      settings,
    );
    return frame.run(model, usedEvents).map(value, brightness, recipe, task);
  }

  /** The model's grid, or one that differs by `changes`. All the bins, or one. */
  async voxels(
    recording: Recording,
    settings: RestoreSettings,
    { changes, bin }: { changes?: Partial<VoxelSpec>; bin?: number },
    task: Task,
  ): Promise<Grid> {
    const { input, events } = await this.read(recording, settings, task);
    const { width, height } = input.summary;
    const spec = parseEventSpec({
      ...(this.library.get(settings.model).manifest.events ?? SEE_NET_EVENTS),
      ...changes,
    });
    const [first, channels] = bin === undefined ? [0, spec.bins] : [Math.min(bin, spec.bins - 1), 1];
    const data = new Float32Array(channels * width * height);
    for (const tile of tilesOf(input.summary, 1, 0)) {
      await task.step('Reading voxels');
      const grid = (settings.useEvents ? events : this.graphs.noEvents).voxels(spec, tile.padded);
      const cells = await this.graphs.backend.read(grid);
      pasteTile(cells.subarray((first * cells.length) / spec.bins), tile, data, input.summary);
      grid.release();
    }
    return { channels, width, height, data };
  }

  release(): void {
    this.frames.trim(undefined, () => false);
    this.canvas?.output.release();
    this.canvas = this.lastRead = this.lastResult = undefined;
  }

  private plan(frame: CachedFrame, settings: RestoreSettings): Plan {
    const model = this.library.get(settings.model);
    const prompt = settings.fromReference ? frame.input.summary.referenceMean : undefined;
    return {
      model,
      frame,
      brightness: prompt ?? settings.brightness,
      fromReference: prompt !== undefined,
      usedEvents: settings.useEvents && model.manifest.events !== undefined,
      recipe: recipeOf(model.manifest, settings.recipe),
    };
  }

  /** The recording's own events decide, so that an ablation leaves the recipe as it is. */
  private async isQuiet(recording: Recording, frame: CachedFrame, task: Task): Promise<boolean> {
    if (!hasNeighbours(recording)) return false;
    frame.ownEventCount ??= await eventsInOwnInterval(recording, frame.input.summary.frame, task);
    return frame.ownEventCount < FEW_EVENTS;
  }

  private averaged(
    recording: Recording,
    settings: RestoreSettings,
    task: Task,
  ): Promise<Neighbours<CachedFrame>> {
    const { manifest } = this.library.get(settings.model);
    const read = (frame: number): Promise<CachedFrame> =>
      this.frames.get(recording, { ...settings, frame }, manifest, task);
    return readNeighbours(recording, settings.frame, reachOf(manifest, settings).averaged, read, task);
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
