import { type Frame, meanOf } from '../imaging/frame';
import { fixedTiles, type Tile, tilesOf } from '../imaging/tiles';
import { VIEWS, type View } from '../imaging/views';
import type { Model } from '../inference/catalogue';
import type { Recipe, Stage, Step } from '../inference/manifest';
import { describeShape } from '../inference/onnx-info';
import { getValue, StageCache, type StageHost } from '../inference/stages';
import type { Value } from '../inference/value';
import { type Task, UNWATCHED } from '../tasks/task';
import type { LoadedEvents, Output } from './backends/backend';
import { ModelInputs } from './model-inputs';
import type { Workshop } from './workshop';

/** Work of this many kFLOP a pixel, or this many tiles, is watched step by step. */
const SLOW_COST = 100;
const MANY_STEPS = 6;

/** One run of the model: on one tile, in one view. */
interface Pass {
  tile: Tile;
  view: View;
  stages: StageCache;
}

function costOf(steps: Step[]): number {
  return steps.reduce((sum, { cost }) => sum + cost, 0);
}

/** One model on one frame and its events. It keeps whatever does not depend on B. */
export class Restoration {
  readonly output: Output;
  private readonly inputs: ModelInputs;
  private readonly whole: Pass;
  private readonly passes: Pass[];
  private readonly inputMean: number;
  private work = { task: UNWATCHED, done: 0, total: 1, isLong: false };

  constructor(
    private readonly workshop: Workshop,
    readonly model: Model,
    frame: Frame,
    readonly events: LoadedEvents,
  ) {
    const { sizeMultiple, tileMargin, fixedSize } = model.manifest;
    const host: StageHost = {
      graph: (step) => workshop.graph(model, step),
      scalar: (value) => workshop.backend.tensor(Float32Array.of(value), [1, 1, 1, 1]),
      beforeRun: (step) => this.beforeRun(step),
    };
    const pass = (tile: Tile, view: View): Pass => ({ tile, view, stages: new StageCache(host) });
    const tiles = fixedSize ? fixedTiles(frame, fixedSize) : tilesOf(frame, sizeMultiple, tileMargin);
    this.whole = pass(tilesOf(frame, sizeMultiple, undefined)[0], VIEWS[0]);
    this.passes = VIEWS.flatMap((view) => tiles.map((tile) => pass(tile, view)));
    this.inputs = new ModelInputs(workshop, model.manifest, frame, events);
    this.inputMean = meanOf(frame);
    this.output = workshop.backend.createOutput(frame);
  }

  get tileCount(): number {
    return this.passes.length / VIEWS.length;
  }

  async at(brightness: number, { views, match }: Recipe, task: Task): Promise<ImageBitmap> {
    const { manifest } = this.model;
    const direction = brightness > this.inputMean ? 'brightening' : 'darkening';
    const stagesOn = (wholeFrame: boolean): Stage[] =>
      manifest.stages.filter(
        (stage) => stage.wholeFrame === wholeFrame && ['always', direction].includes(stage.when),
      );
    const shared = this.whole.stages.connect(
      stagesOn(true),
      this.inputs.of(this.whole.tile, this.whole.view, brightness),
    );
    const runs = this.passes.slice(0, views * this.tileCount).map(({ tile, view, stages }) => {
      const sources = new Map([...shared.values, ...this.inputs.of(tile, view, brightness)]);
      return { tile, view, ...stages.connect(stagesOn(false), sources) };
    });
    const pending = [shared, ...runs].flatMap((run) => run.pending);
    const total = costOf(pending);
    this.work = { task, done: 0, total, isLong: total >= SLOW_COST || pending.length >= MANY_STEPS };
    const [black, white] = manifest.range;
    const scale = 1 / (white - black) / views;
    for (const { tile, view, values } of runs) {
      try {
        const planes = this.checked(await getValue(values, manifest.output), tile);
        this.output.blend(planes, tile, { ...view, scale, offset: -black * scale, adds: view !== VIEWS[0] });
      } finally {
        this.inputs.endPass();
      }
    }
    // Only a foreign graph is worth a readback before its picture.
    if (manifest.provenance.weights === 'user') await this.assertFinite();
    return this.output.finish(match, brightness);
  }

  release(): void {
    for (const { stages } of [this.whole, ...this.passes]) stages.release();
    this.inputs.release();
    this.output.release();
  }

  private async beforeRun({ graph, cost }: Step): Promise<void> {
    const { backend, counters } = this.workshop;
    const { task, done, total, isLong } = this.work;
    // Queued far ahead of the device, work could be neither timed nor cancelled.
    if (isLong) await backend.idle();
    await task.step('Restoring', isLong ? done / total : undefined, cost >= SLOW_COST);
    this.work.done += cost;
    counters.graphRuns[graph] = (counters.graphRuns[graph] ?? 0) + 1;
  }

  private checked(planes: Value, { padded }: Tile): Value {
    const needed = describeShape([1, 3, padded.height, padded.width]);
    const { dims, type } = planes.tensor;
    if (describeShape(dims) === needed && type === 'float32') return planes;
    throw new Error(
      `${this.model.manifest.name} gave ${describeShape(dims)} of ${type} for an image of ${needed}. The output has to be float32, in the image's shape.`,
    );
  }

  private async assertFinite(): Promise<void> {
    const planes = await this.output.planes();
    const invalid = planes.reduce((count, value) => (Number.isFinite(value) ? count : count + 1), 0);
    if (invalid > 0) {
      throw new Error(
        `${this.model.manifest.name} gave NaN or infinity in ${invalid} of its ${planes.length} output values. Check its value range, and any logarithm, root or division.`,
      );
    }
  }
}
