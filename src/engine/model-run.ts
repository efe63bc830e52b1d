import type { Backend, LoadedEvents, Output } from '../backends/backend';
import { describeShape } from '../backends/onnx/info';
import type { Value } from '../backends/value';
import { type Task, UNWATCHED } from '../contract/task';
import type { Frame, Size } from '../imaging/frame';
import { pasteTile, type Tile, tilesOf } from '../imaging/tiles';
import { sizeInView, VIEWS, type View } from '../imaging/views';
import type { Step } from '../models/manifest';
import type { Model } from '../models/model';
import { type Direction, directionOf, type Recipe, scheduled } from '../models/recipe';
import {
  getValue,
  type ScheduledStage,
  StageCache,
  type StageHost,
  stagesFor,
  type Values,
} from '../models/stages';
import { dimsOfState } from '../models/state-spec';
import { needsFrames, readsB } from '../models/values';
import { bytesOfState, type CarriedState, releaseState } from './carried-state';
import type { GraphCache } from './graph-cache';
import { ModelInputs, type RunInput } from './model-inputs';
import { describeValue, hasDims, planesOfResult } from './model-outputs';
import { withAxes } from './port-axes';
import { MOST_PIXELS_KEPT, tilesFor } from './working-size';

/** Work of this many kFLOP a pixel, or this many tiles, is watched step by step. */
const SLOW_COST = 100;
const MANY_STEPS = 6;
/** State is always made at this B, so that moving the slider runs no earlier frame again. */
const FIXED_BRIGHTNESS = 0.5;

/** One run of the model: on one tile, in one view. */
interface Pass {
  tile: Tile;
  view: View;
  stages: StageCache;
}

type Run = Pass & { values: Values };

/** Where a result goes, as one of several that are averaged. */
export interface Share {
  output: Output;
  weight: number;
  adds: boolean;
}

/** One model on one frame and its events. It keeps whatever does not depend on B. */
export class ModelRun {
  /** What a recurrent model starts from. Without it, that is zeros. */
  state?: CarriedState;
  private readonly size: Size;
  private readonly inputMean: number;
  private readonly frame?: Frame;
  private readonly inputs: ModelInputs;
  private readonly whole: Pass;
  /** Where whole-frame stages run, if not on the back end. */
  private readonly wholeOn?: Backend;
  private readonly passes: Pass[];
  private work = { task: UNWATCHED, done: 0, total: 1, isLong: false };

  constructor(
    private readonly graphs: GraphCache,
    readonly model: Model,
    input: RunInput,
    readonly events: LoadedEvents,
  ) {
    const { width, height, inputMean = 0 } = input.summary;
    if (input.frames.length === 0 && needsFrames(model.manifest))
      throw new Error('Restoration needs frames, and this recording holds events alone.');
    this.size = { width, height };
    this.inputMean = inputMean;
    this.frame = input.frames.at(model.manifest.frames?.before ?? 0);
    const hostOn = (backend: Backend): StageHost => ({
      graph: async (step) =>
        withAxes(await graphs.graph(model, step, this.work.task, backend), step, backend),
      scalar: (value) => backend.tensor(Float32Array.of(value), [1, 1, 1, 1]),
      beforeRun: (step) => this.beforeRun(step),
    });
    const pass = (tile: Tile, view: View, backend = graphs.backend): Pass => ({
      tile,
      view,
      stages: new StageCache(hostOn(backend)),
    });
    this.wholeOn = model.manifest.wholeFrameOnCpu ? graphs.backend.cpu : undefined;
    const tiles = tilesFor(this.size, model.manifest, graphs.backend.largestUntiled);
    this.whole = pass(tilesOf(this.size, model.manifest.sizeMultiple, undefined)[0], VIEWS[0], this.wholeOn);
    this.passes = VIEWS.flatMap((view) => tiles.map((tile) => pass(tile, view)));
    this.inputs = new ModelInputs(graphs, model.manifest, input, events);
    graphs.holders.add(this);
  }

  get tileCount(): number {
    return this.passes.length / VIEWS.length;
  }

  get bytes(): number {
    return [this.whole, ...this.passes].reduce(
      (bytes, { stages }) => bytes + stages.bytes,
      this.inputs.bytes + bytesOfState(this.state),
    );
  }

  direction(brightness: number, recipe: Recipe): Direction {
    return directionOf(recipe, brightness, this.inputMean);
  }

  /** Puts the mean of the recipe's views into the output. */
  async blend(
    brightness: number,
    recipe: Recipe,
    { output, weight, adds }: Share,
    task: Task,
  ): Promise<void> {
    const { manifest } = this.model;
    const { frame } = this;
    if (
      manifest.stages.length === 0 &&
      !manifest.filter &&
      weight === 1 &&
      frame &&
      !frame.deep &&
      output.takeLevels
    )
      return output.takeLevels(frame);
    const [black, white] = manifest.range;
    const scale = weight / (white - black) / recipe.views;
    await this.eachRun(this.connect(brightness, recipe, task, [manifest.output]), async (run) => {
      const blending = { ...run.view, scale, offset: -black * scale, adds: adds || run.view !== VIEWS[0] };
      await this.withPlanes(run, manifest.output, 3, (planes) => output.blend(planes, run.tile, blending));
    });
  }

  /** Runs the stages that come before B, unless that would keep the engine from other work for long. */
  async prepare(brightness: number, recipe: Recipe, task: Task): Promise<void> {
    const { stages } = this.model.manifest;
    const firstPrompted = stages.findIndex(({ steps }) => steps.some(readsB));
    const names = (firstPrompted < 0 ? stages : stages.slice(0, firstPrompted)).flatMap(({ keeps }) => keeps);
    const runs = this.connect(brightness, recipe, task, [this.model.manifest.output]);
    if (this.work.isLong) return;
    await this.eachRun(runs, async ({ values }) => {
      for (const name of names) await values.get(name)?.get();
    });
  }

  /** So many planes of a value at the frame's size, from the first view. */
  async map(
    name: string,
    channels: number,
    { brightness, recipe }: { brightness: number; recipe: Recipe },
    task: Task,
  ): Promise<Float32Array<ArrayBuffer>> {
    const { size } = this;
    const map = new Float32Array(channels * size.width * size.height);
    await this.eachRun(this.connect(brightness, { ...recipe, views: 1 }, task, [name]), (run) =>
      this.withPlanes(run, name, channels, async (planes) =>
        pasteTile(await this.graphs.backend.read(planes), run.tile, map, size),
      ),
    );
    return map;
  }

  /** Hands `work` the values of the first tile, as the graphs give them. */
  async inspect(recipe: Recipe, task: Task, work: (values: Values) => Promise<void>): Promise<void> {
    await this.eachRun(this.connect(FIXED_BRIGHTNESS, recipe, task).slice(0, 1), ({ values }) =>
      work(values),
    );
  }

  /** The run owns the state from now on. */
  startFrom(state: CarriedState): void {
    releaseState(this.state);
    this.state = state;
  }

  /** A copy of the state that the model leaves for the next frame. */
  async nextState(recipe: Recipe, task: Task): Promise<CarriedState> {
    const { name: modelName, state: spec } = this.model.manifest;
    const { key = '', frames = 0, problem } = this.state ?? {};
    const next: CarriedState = { key, passes: [], views: recipe.views, frames: frames + 1, problem };
    try {
      await this.eachRun(
        this.connect(FIXED_BRIGHTNESS, recipe, task, Object.keys(spec?.shapes ?? {})),
        async ({ tile, view, values }) => {
          const copies = new Map<string, Value>();
          next.passes.push(copies);
          for (const [name, shape] of Object.entries(spec?.shapes ?? {})) {
            const value = await getValue(values, name);
            const dims = dimsOfState(shape, sizeInView(tile.padded, view));
            if (!hasDims(value, dims))
              throw new Error(
                `${modelName} takes the state "${name}" as ${describeShape(dims)}, and gave it as ${describeValue(value)}.`,
              );
            copies.set(name, this.graphs.backend.join([value], dims));
          }
        },
      );
      return next;
    } catch (error) {
      releaseState(next);
      throw error;
    }
  }

  /** Lets go of what is quickly made again. */
  releaseInputs(): void {
    this.inputs.release();
  }

  release(): void {
    for (const { stages } of [this.whole, ...this.passes]) stages.release();
    this.inputs.release();
    releaseState(this.state);
    this.state = undefined;
    this.graphs.holders.delete(this);
  }

  private connect(brightness: number, recipe: Recipe, task: Task, wanted?: string[]): Run[] {
    const { stages: all, fixedSize, name } = this.model.manifest;
    const stages = wanted ? stagesFor(all, wanted) : all;
    if (recipe.views === 8 && fixedSize && fixedSize.width !== fixedSize.height) {
      throw new Error(`${name} takes one size only, so it cannot see a turned frame. Use 1 or 4 views.`);
    }
    const direction = this.direction(brightness, recipe);
    const stagesOn = (wholeFrame: boolean): ScheduledStage[] =>
      stages
        .filter((stage) => stage.wholeFrame === wholeFrame && ['always', direction].includes(stage.when))
        .map((stage) => scheduled(stage, recipe));
    const { whole } = this;
    const shared = whole.stages.connect(
      stagesOn(true),
      this.inputs.of(whole.tile, whole.view, brightness, this.wholeOn),
    );
    const kept = stagesOn(true).flatMap(({ stage }) => stage.keeps);
    const runs = this.passes.slice(0, recipe.views * this.tileCount).map((pass, index) => {
      const sources = new Map([
        ...this.inputs.of(pass.tile, pass.view, brightness),
        ...this.inputs.state(pass.tile, pass.view, this.state?.key ?? '', this.state?.passes.at(index)),
        ...[...shared.values].filter(([value]) => kept.includes(value)),
      ]);
      return { ...pass, ...pass.stages.connect(stagesOn(false), sources) };
    });
    const pending = [shared, ...runs].flatMap((run) => run.pending);
    const total = pending.reduce((sum, { cost }) => sum + cost, 0);
    this.work = {
      task,
      done: 0,
      total: total || 1,
      isLong: total >= SLOW_COST || pending.length - shared.pending.length >= MANY_STEPS,
    };
    return runs;
  }

  private async eachRun(runs: Run[], work: (run: Run) => Promise<void>): Promise<void> {
    for (const run of runs) {
      try {
        await work(run);
      } finally {
        this.inputs.endPass();
        if (this.size.width * this.size.height > MOST_PIXELS_KEPT && this.tileCount > 1) {
          run.stages.release();
          this.inputs.release();
        }
      }
    }
  }

  private async beforeRun({ graph, cost }: Step): Promise<void> {
    const { backend, counters } = this.graphs;
    const { task, done, total, isLong } = this.work;
    // Queued far ahead of the device, work could be neither timed nor cancelled.
    if (isLong) await backend.idle();
    await task.step('Restoring', isLong ? done / total : undefined, cost >= SLOW_COST);
    this.work.done += cost;
    counters.graphRuns[graph] = (counters.graphRuns[graph] ?? 0) + 1;
  }

  private async withPlanes(
    { tile, view, values }: Run,
    name: string,
    channels: number,
    work: (planes: Value) => void | Promise<void>,
  ): Promise<void> {
    const value = await getValue(values, name);
    const size = sizeInView(tile.padded, view);
    const planes = planesOfResult(this.graphs.backend, this.model.manifest, value, channels, size);
    try {
      await work(planes);
    } finally {
      planes.release();
    }
  }
}
