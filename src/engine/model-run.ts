import type { LoadedEvents, Output } from '../backends/backend';
import { describeShape } from '../backends/onnx/info';
import type { Value } from '../backends/value';
import { type Task, UNWATCHED } from '../contract/task';
import { sizeOfFilter } from '../events/filters';
import { blankFrame, type Frame } from '../imaging/frame';
import { pasteTile, type Tile, tilesOf } from '../imaging/tiles';
import { sizeInView, VIEWS, type View } from '../imaging/views';
import { readsB, type Step } from '../models/manifest';
import type { Model } from '../models/model';
import { type Direction, directionOf, type Recipe, scheduled } from '../models/recipe';
import { getValue, type ScheduledStage, StageCache, type StageHost, type Values } from '../models/stages';
import type { FrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';
import { ModelInputs } from './model-inputs';
import { tilesFor } from './working-size';

/** Work of this many kFLOP a pixel, or this many tiles, is watched step by step. */
const SLOW_COST = 100;
const MANY_STEPS = 6;

/** One run of the model: on one tile, in one view. */
interface Pass {
  tile: Tile;
  view: View;
  stages: StageCache;
}

type Run = Pass & { values: Values };

/** What a run reads of a frame's input. */
type RunInput = Pick<FrameInput, 'frame' | 'frames' | 'filter'> & {
  summary: Pick<FrameInput['summary'], 'inputMean'>;
};

/** Where a result goes, as one of several that are averaged. */
export interface Share {
  output: Output;
  weight: number;
  adds: boolean;
}

/** One model on one frame and its events. It keeps whatever does not depend on B. */
export class ModelRun {
  private readonly frame: Frame;
  private readonly inputMean: number;
  private readonly inputs: ModelInputs;
  private readonly whole: Pass;
  private readonly passes: Pass[];
  private work = { task: UNWATCHED, done: 0, total: 1, isLong: false };

  constructor(
    private readonly graphs: GraphCache,
    readonly model: Model,
    { filter, frame = filter && blankFrame(sizeOfFilter(filter)), frames, summary }: RunInput,
    readonly events: LoadedEvents,
  ) {
    if (!frame) throw new Error('Restoration needs frames, and this recording holds events alone.');
    this.frame = frame;
    this.inputMean = summary.inputMean ?? 0;
    const host: StageHost = {
      graph: (step) => graphs.graph(model, step, this.work.task),
      scalar: (value) => graphs.backend.tensor(Float32Array.of(value), [1, 1, 1, 1]),
      beforeRun: (step) => this.beforeRun(step),
    };
    const pass = (tile: Tile, view: View): Pass => ({ tile, view, stages: new StageCache(host) });
    const tiles = tilesFor(frame, model.manifest, graphs.backend.largestUntiled);
    this.whole = pass(tilesOf(frame, model.manifest.sizeMultiple, undefined)[0], VIEWS[0]);
    this.passes = VIEWS.flatMap((view) => tiles.map((tile) => pass(tile, view)));
    this.inputs = new ModelInputs(graphs, model.manifest, frame, frames, events, filter);
    graphs.holders.add(this);
  }

  get tileCount(): number {
    return this.passes.length / VIEWS.length;
  }

  get bytes(): number {
    return [this.whole, ...this.passes].reduce(
      (bytes, { stages }) => bytes + stages.bytes,
      this.inputs.bytes,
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
    const [black, white] = manifest.range;
    const scale = weight / (white - black) / recipe.views;
    await this.eachRun(this.connect(brightness, recipe, task), async (run) => {
      const blending = { ...run.view, scale, offset: -black * scale, adds: adds || run.view !== VIEWS[0] };
      output.blend(await this.resultOf(run, manifest.output, 3), run.tile, blending);
    });
  }

  /** Runs the stages that come before B, unless that would keep the engine from other work for long. */
  async prepare(brightness: number, recipe: Recipe, task: Task): Promise<void> {
    const { stages } = this.model.manifest;
    const firstPrompted = stages.findIndex(({ steps }) => steps.some(readsB));
    const names = (firstPrompted < 0 ? stages : stages.slice(0, firstPrompted)).flatMap(({ keeps }) => keeps);
    const runs = this.connect(brightness, recipe, task);
    if (this.work.isLong) return;
    await this.eachRun(runs, async ({ values }) => {
      for (const name of names) await values.get(name)?.get();
    });
  }

  /** A value of one channel at the frame's size, from the first view. */
  async map(
    name: string,
    brightness: number,
    recipe: Recipe,
    task: Task,
  ): Promise<Float32Array<ArrayBuffer>> {
    const { frame } = this;
    const map = new Float32Array(frame.width * frame.height);
    await this.eachRun(this.connect(brightness, { ...recipe, views: 1 }, task), async (run) =>
      pasteTile(await this.graphs.backend.read(await this.resultOf(run, name, 1)), run.tile, map, frame),
    );
    return map;
  }

  /** Lets go of what is quickly made again. */
  releaseInputs(): void {
    this.inputs.release();
  }

  release(): void {
    for (const { stages } of [this.whole, ...this.passes]) stages.release();
    this.inputs.release();
    this.graphs.holders.delete(this);
  }

  private connect(brightness: number, recipe: Recipe, task: Task): Run[] {
    const { stages, fixedSize, name } = this.model.manifest;
    if (recipe.views === 8 && fixedSize && fixedSize.width !== fixedSize.height) {
      throw new Error(`${name} takes one size only, so it cannot see a turned frame. Use 1 or 4 views.`);
    }
    const direction = this.direction(brightness, recipe);
    const stagesOn = (wholeFrame: boolean): ScheduledStage[] =>
      stages
        .filter((stage) => stage.wholeFrame === wholeFrame && ['always', direction].includes(stage.when))
        .map((stage) => scheduled(stage, recipe));
    const { whole } = this;
    const shared = whole.stages.connect(stagesOn(true), this.inputs.of(whole.tile, whole.view, brightness));
    const runs = this.passes.slice(0, recipe.views * this.tileCount).map((pass) => {
      const sources = new Map([...shared.values, ...this.inputs.of(pass.tile, pass.view, brightness)]);
      return { ...pass, ...pass.stages.connect(stagesOn(false), sources) };
    });
    const pending = [shared, ...runs].flatMap((run) => run.pending);
    const total = pending.reduce((sum, { cost }) => sum + cost, 0);
    this.work = {
      task,
      done: 0,
      total: total || 1,
      isLong: total >= SLOW_COST || pending.length >= MANY_STEPS,
    };
    return runs;
  }

  private async eachRun(runs: Run[], work: (run: Run) => Promise<void>): Promise<void> {
    for (const run of runs) {
      try {
        await work(run);
      } finally {
        this.inputs.endPass();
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

  private async resultOf({ tile, view, values }: Run, name: string, channels: number): Promise<Value> {
    const planes = await getValue(values, name);
    const { width, height } = sizeInView(tile.padded, view);
    const needed = describeShape([1, channels, height, width]);
    const { dims, type } = planes.tensor;
    if (describeShape(dims) === needed && type === 'float32') return planes;
    throw new Error(
      `${this.model.manifest.name} gave ${describeShape(dims)} of ${type} for an image of ${needed}. The output has to be float32, in the image's shape.`,
    );
  }
}
