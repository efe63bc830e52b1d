import { type Output, toBitmap } from '../backends/backend';
import type { Grid, InputPictures, InputSummary, Measurement, OutputSummary } from '../contract/messages';
import type { RestoreSettings } from '../contract/settings';
import { isCancellation, partOf, type Task } from '../contract/task';
import type { VoxelSpec } from '../events/voxels';
import type { Recording } from '../formats/recording';
import { type Frame, meanOf, type Size, sameSize } from '../imaging/frame';
import { pasteTile, tilesOf } from '../imaging/tiles';
import { pixelScores, score } from '../metrics/scores';
import type { ModelLibrary } from '../models/library';
import { parseEventSpec, SEE_NET_EVENTS } from '../models/manifest';
import type { Model } from '../models/model';
import { FEW_EVENTS, hasBranches, neighboursOf, recipeOf, TEMPORAL_REACH } from '../models/recipe';
import { eventsInOwnInterval } from './event-window';
import { FrameCache } from './frame-cache';
import { type FrameInput, scorableReference } from './frame-input';
import type { GraphCache } from './graph-cache';
import { NEEDS_FRAMES, type Shot } from './shot';
import { assertFinite } from './smoke-test';
import { hasNeighbours, reachPosition } from './timeline';

/** Above this, seven frames' features are too much to keep between moves of B. */
const MOST_PIXELS_KEPT_SEVENFOLD = 1_000_000;

interface Current {
  recording: Recording;
  shot: Shot;
  /** In the frame's own interval. */
  eventCount?: number;
  isFinished?: boolean;
}

/** The B that the reference gives, if it is asked for and there is one. */
function promptOf({ moment }: Shot, { fromReference }: RestoreSettings): number | undefined {
  return fromReference ? moment.summary.referenceMean : undefined;
}

function usesEvents({ manifest }: Model, { useEvents }: RestoreSettings): boolean {
  return useEvents && manifest.events !== undefined;
}

/** From a recording to pictures. Each step is redone only when what it depends on changes. */
export class Restorer {
  private readonly shots: FrameCache;
  private current?: Current;
  /** The last seek failed. The page asks for a restoration without waiting to hear of that. */
  private isAstray = false;
  private canvas?: { size: Size; output: Output };

  constructor(
    private readonly graphs: GraphCache,
    private readonly shelf: ModelLibrary,
    private readonly cacheBytes: number,
  ) {
    this.shots = new FrameCache(graphs, cacheBytes);
  }

  get moment(): FrameInput {
    return this.require().shot.moment;
  }

  /** Lets go of whatever was made with models, one of which is about to be closed. */
  forgetModels(): void {
    this.shots.forgetModels();
  }

  release(): void {
    this.shots.trim(undefined, () => false);
    this.canvas?.output.release();
    this.canvas = undefined;
    this.current = undefined;
  }

  /** Reads the frame and its events. If that fails, what was current stays so. */
  async seek(recording: Recording, order: RestoreSettings, task: Task): Promise<InputSummary> {
    this.isAstray = true;
    const { manifest } = this.shelf.get(order.model);
    const shot = await this.shots.at(recording, order, manifest, task);
    this.isAstray = false;
    if (this.current?.shot !== shot) {
      const mayReturn =
        recipeOf(manifest, order.recipe).temporal && this.current?.shot.moment.summary.frame !== order.frame;
      const isNear = ({ moment }: Shot): boolean =>
        Math.abs(moment.summary.frame - order.frame) <= TEMPORAL_REACH;
      this.shots.trim(recording, (each) => each === shot || (mayReturn && isNear(each)));
      this.current = { recording, shot };
    }
    return { ...shot.moment.summary, key: shot.key };
  }

  /** Reads a frame that is about to be asked for, and leaves the current one as it is. */
  async readAhead(order: RestoreSettings, prepares: boolean, task: Task): Promise<void> {
    const model = this.shelf.get(order.model);
    const shot = await this.shots.at(this.require().recording, order, model.manifest, task);
    // Without a cache, a second frame's features would take new buffers.
    if (!prepares || this.cacheBytes === 0) return;
    await shot
      .restoration(model, usesEvents(model, order))
      .prepare(promptOf(shot, order) ?? order.brightness, recipeOf(model.manifest, order.recipe), task);
  }

  async drawInputs(): Promise<InputPictures> {
    const { moment, events } = this.require().shot;
    return {
      input: moment.frame && (await toBitmap(moment.frame)),
      events: await events.draw(moment.summary),
      reference: moment.reference && (await toBitmap(moment.reference)),
    };
  }

  async restore(
    order: RestoreSettings,
    task: Task,
  ): Promise<{ bitmap: ImageBitmap; summary: OutputSummary }> {
    if (this.isAstray) throw new Error('This frame could not be read.');
    const current = this.require();
    current.isFinished = false;
    const model = this.shelf.get(order.model);
    const { manifest } = model;
    const usedEvents = usesEvents(model, order);
    const own = current.shot.restoration(model, usedEvents);
    const whole = recipeOf(manifest, order.recipe);
    const averages = whole.temporal && (await this.isQuiet(task));
    const isPreview = Boolean(order.isPreview) && (whole.views > 1 || averages);
    const recipe = isPreview ? { ...whole, views: 1 as const } : whole;
    const shots = [
      current.shot,
      ...(averages && !isPreview ? await this.neighbours(order, model, task) : []),
    ];

    const brightness = promptOf(current.shot, order) ?? order.brightness;
    const { width, height } = current.shot.moment.summary;
    const output = this.outputOf({ width, height });
    for (const [index, shot] of shots.entries()) {
      const share = { output, weight: 1 / shots.length, adds: index > 0 };
      const part = partOf(task, index, shots.length);
      await shot
        .restoration(model, usedEvents)
        .blend(promptOf(shot, order) ?? brightness, recipe, share, part);
      if (index > 0 && width * height > MOST_PIXELS_KEPT_SEVENFOLD) shot.forget();
    }
    if (!isPreview) this.shots.trim(current.recording, (shot) => shots.includes(shot));
    // Only a foreign graph is worth a readback before its picture.
    if (manifest.provenance.weights === 'user') await assertFinite(output, manifest.name);
    const bitmap = await output.finish(recipe.match, brightness);
    current.isFinished = true;
    const summary = {
      model: order.model,
      brightness,
      fromReference: promptOf(current.shot, order) !== undefined,
      usedEvents,
      recipe,
      isPreview,
      frames: shots.length,
      passes: manifest.stages.length > 0 ? manifest.cascade * recipe.views * shots.length : 0,
      direction: hasBranches(manifest) ? own.direction(brightness, recipe) : undefined,
      fixedTiles: manifest.fixedSize && own.tileCount,
    };
    return { bitmap, summary };
  }

  async output(): Promise<Frame> {
    return this.finished().read();
  }

  async planes(): Promise<Grid> {
    const { width, height } = this.moment.summary;
    return { channels: 3, width, height, data: (await this.finished().planes()).slice() };
  }

  /** A quick one leaves SSIM out. */
  async measure(isQuick = false): Promise<Measurement> {
    const frame = await this.output();
    const reference = scorableReference(this.moment);
    const scores = reference ? (isQuick ? pixelScores : score)(frame, reference) : {};
    return { mean: meanOf(frame), ...scores };
  }

  /** One of the maps that a model offers for display. */
  shown(order: RestoreSettings, value: string, task: Task): Promise<Float32Array<ArrayBuffer>> {
    const model = this.shelf.get(order.model);
    const { shot } = this.require();
    const brightness = promptOf(shot, order) ?? order.brightness;
    const recipe = recipeOf(model.manifest, order.recipe);
    return shot.restoration(model, order.useEvents).map(value, brightness, recipe, task);
  }

  /** All the bins, or one. */
  async voxels(order: RestoreSettings, changes: Partial<VoxelSpec>, task: Task, bin?: number): Promise<Grid> {
    const { moment, events } = this.require().shot;
    const { width, height } = moment.summary;
    const spec = parseEventSpec({
      ...(this.shelf.get(order.model).manifest.events ?? SEE_NET_EVENTS),
      ...changes,
    });
    const [first, channels] = bin === undefined ? [0, spec.bins] : [Math.min(bin, spec.bins - 1), 1];
    const data = new Float32Array(channels * width * height);
    for (const tile of tilesOf(moment.summary, 1, 0)) {
      await task.step('Reading voxels');
      const grid = (order.useEvents ? events : this.graphs.noEvents).voxels(spec, tile.padded);
      const cells = await this.graphs.backend.read(grid);
      pasteTile(cells.subarray((first * cells.length) / spec.bins), tile, data, moment.summary);
      grid.release();
    }
    return { channels, width, height, data };
  }

  /** The recording's own events decide, so that an ablation leaves the recipe as it is. */
  private async isQuiet(task: Task): Promise<boolean> {
    const current = this.require();
    const { recording, shot } = current;
    if (!hasNeighbours(recording)) return false;
    current.eventCount ??= await eventsInOwnInterval(recording, shot.moment.summary.frame, task);
    return current.eventCount < FEW_EVENTS;
  }

  /** A neighbour that cannot be read, or has another size, is left out of the average. */
  private async neighbours(order: RestoreSettings, { manifest }: Model, task: Task): Promise<Shot[]> {
    const { recording, shot: middle } = this.require();
    const position = middle.moment.summary.frame;
    await reachPosition(recording, position, TEMPORAL_REACH, task);
    const shots: Shot[] = [];
    for (const frame of neighboursOf(position, recording.frames.count)) {
      try {
        const shot = await this.shots.at(recording, { ...order, frame }, manifest, task);
        if (sameSize(shot.moment.summary, middle.moment.summary)) shots.push(shot);
      } catch (error) {
        if (isCancellation(error)) throw error;
      }
    }
    return shots;
  }

  private outputOf(size: Size): Output {
    if (!this.canvas || !sameSize(this.canvas.size, size)) {
      const output = this.graphs.backend.createOutput(size);
      this.canvas?.output.release();
      this.canvas = { size, output };
    }
    return this.canvas.output;
  }

  private require(): Current {
    if (!this.current) throw new Error('No recording is open.');
    return this.current;
  }

  private finished(): Output {
    const { shot, isFinished } = this.require();
    if (this.canvas && isFinished) return this.canvas.output;
    throw new Error(shot.moment.frame ? 'This frame has not been restored.' : NEEDS_FRAMES);
  }
}
