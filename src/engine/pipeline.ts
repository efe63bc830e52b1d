import type { VoxelSpec } from '../events/voxels';
import type { Recording } from '../formats/recording';
import { type Frame, meanOf, type Size, sameSize } from '../imaging/frame';
import { pasteTile, tilesOf } from '../imaging/tiles';
import type { Model } from '../inference/catalogue';
import { parseEventSpec, parseRecipe, SEE_NET_EVENTS } from '../inference/manifest';

import { score } from '../metrics/scores';
import type { Task } from '../tasks/task';
import { type Backend, type LoadedEvents, toBitmap } from './backends/backend';
import { workingSize } from './fitting';
import { type Moment, NO_EVENTS, readMoment } from './moment';
import type { InputPictures, Measurement, MomentSummary, OutputSummary, RenderRequest } from './protocol';
import { Restoration } from './restoration';
import type { Shelf } from './shelf';
import type { Workshop } from './workshop';

const NEEDS_FRAMES = 'Restoration needs frames, and this recording holds events alone.';

export interface Grid extends Size {
  channels: number;
  data: Float32Array<ArrayBuffer>;
}

interface Current {
  key: string;
  recording: Recording;
  moment: Moment;
  events: LoadedEvents;
  restoration?: Restoration;
  isFinished?: boolean;
}

/** From a recording to pictures. Each step is redone only when what it depends on changes. */
export class Pipeline {
  private readonly backend: Backend;
  private readonly noEvents: LoadedEvents;
  private current?: Current;
  private moments = 0;

  constructor(
    private readonly workshop: Workshop,
    private readonly shelf: Shelf,
  ) {
    this.backend = workshop.backend;
    this.noEvents = this.backend.loadEvents(NO_EVENTS);
  }

  /** Lets go of whatever was made with a model that is about to be closed. */
  forget(model: Model): void {
    if (this.current?.restoration?.model !== model) return;
    this.current.restoration.release();
    this.current.restoration = undefined;
  }

  /** Reads the frame and its events. If that fails, what was current stays so. */
  async seek(recording: Recording, request: RenderRequest, task: Task): Promise<MomentSummary> {
    const { manifest } = this.shelf.get(request.model);
    const { window } = manifest.events ?? SEE_NET_EVENTS;
    const fit = (size: Size): Size => workingSize(size, manifest, this.backend.largestTensor);
    const key = `${request.frame} ${window}`;
    let { current } = this;
    const fits = ({ summary }: Moment): boolean => sameSize(summary, fit(summary.reducedFrom ?? summary));
    if (current?.recording !== recording || current.key !== key || !fits(current.moment)) {
      const moment = await readMoment(recording, { position: request.frame, window, fit }, task);
      const events = this.backend.loadEvents(moment.window);
      current?.restoration?.release();
      current?.events.release();
      current = { key, recording, moment, events };
      this.current = current;
      this.moments++;
    }
    return { ...current.moment.summary, key: String(this.moments) };
  }

  async drawInputs(): Promise<InputPictures> {
    const { moment, events } = this.require();
    return {
      input: moment.frame && (await toBitmap(moment.frame)),
      events: await events.draw(moment.summary),
      reference: moment.reference && (await toBitmap(moment.reference)),
    };
  }

  async restore(
    request: RenderRequest,
    task: Task,
  ): Promise<{ bitmap: ImageBitmap; summary: OutputSummary }> {
    const current = this.require();
    const { frame, summary } = current.moment;
    if (!frame) throw new Error(NEEDS_FRAMES);
    const model = this.shelf.get(request.model);
    const usedEvents = request.useEvents && model.manifest.events !== undefined;
    const events = usedEvents ? current.events : this.noEvents;
    if (current.restoration?.model !== model || current.restoration.events !== events) {
      current.restoration?.release();
      current.restoration = undefined;
    }
    current.restoration ??= new Restoration(this.workshop, model, frame, events);
    const prompt = request.fromReference ? summary.referenceMean : undefined;
    const brightness = prompt ?? request.brightness;
    current.isFinished = false;
    const recipe = parseRecipe({ ...model.manifest.recipe, ...request.recipe });
    const fixedTiles = model.manifest.fixedSize && current.restoration.tileCount;
    const bitmap = await current.restoration.at(brightness, recipe, task);
    current.isFinished = true;
    return {
      bitmap,
      summary: {
        model: request.model,
        brightness,
        fromReference: prompt !== undefined,
        usedEvents,
        recipe,
        fixedTiles,
      },
    };
  }

  async output(): Promise<Frame> {
    return this.finished().output.read();
  }

  async planes(): Promise<Grid> {
    const { width, height } = this.require().moment.summary;
    return { channels: 3, width, height, data: (await this.finished().output.planes()).slice() };
  }

  async measure(): Promise<Measurement> {
    const frame = await this.output();
    const { reference, summary } = this.require().moment;
    const scores = reference && !summary.referenceSize ? score(frame, reference) : {};
    return { mean: meanOf(frame), ...scores };
  }

  async voxels(request: RenderRequest, changes: Partial<VoxelSpec>, task: Task): Promise<Grid> {
    const { moment, events } = this.require();
    const { width, height } = moment.summary;
    const spec = parseEventSpec({
      ...(this.shelf.get(request.model).manifest.events ?? SEE_NET_EVENTS),
      ...changes,
    });
    const data = new Float32Array(spec.bins * width * height);
    for (const tile of tilesOf(moment.summary, 1, 0)) {
      await task.step('Reading voxels');
      const grid = (request.useEvents ? events : this.noEvents).voxels(spec, tile.padded);
      pasteTile(await this.backend.read(grid), tile, data, moment.summary);
      grid.release();
    }
    return { channels: spec.bins, width, height, data };
  }

  private require(): Current {
    if (!this.current) throw new Error('No recording is open.');
    return this.current;
  }

  private finished(): Restoration {
    const { moment, restoration, isFinished } = this.require();
    if (restoration && isFinished) return restoration;
    throw new Error(moment.frame ? 'This frame has not been restored.' : NEEDS_FRAMES);
  }
}
