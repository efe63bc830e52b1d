import type { VoxelSpec } from '../events/voxels';
import { type Frame, meanOf, planesOf, type Region } from '../imaging/frame';
import { paddedWhole, type Tile, tilesOf } from '../imaging/tiles';
import type { Model } from '../inference/catalogue';
import type { Stage } from '../inference/manifest';
import { getValue, type LazyValue, StageCache, type StageHost, type Values } from '../inference/stages';
import { type Graph, releaseAll, type Value } from '../inference/value';
import { type Task, UNWATCHED } from '../tasks/task';
import type { Backend, LoadedEvents, Output } from './backends/backend';
import type { Counters } from './protocol';

export interface Workshop {
  backend: Backend;
  counters: Counters;
  graph(url: string): Promise<Graph>;
}

/** One model on one frame and its events. It keeps whatever does not depend on B. */
export class Restoration {
  readonly output: Output;
  private readonly whole: { region: Region; stages: StageCache };
  private readonly tiles: { tile: Tile; stages: StageCache }[];
  private readonly images = new Map<string, Value>();
  private readonly inputMean: number;
  /** Grids are large and B is new every time, so both go once their tile is done. */
  private readonly transient = new Map<string, Value>();
  private progress: { task: Task; fraction?: number } = { task: UNWATCHED };

  constructor(
    private readonly workshop: Workshop,
    readonly model: Model,
    private readonly frame: Frame,
    readonly events: LoadedEvents,
  ) {
    const { backend, counters } = workshop;
    const { sizeMultiple, tileMargin } = model.manifest;
    const host: StageHost = {
      graph: ({ graph }) => workshop.graph(model.graphUrl(graph)),
      scalar: (value) => backend.tensor(Float32Array.of(value), [1, 1, 1, 1]),
      beforeRun: async ({ graph }) => {
        await this.progress.task.step('Restoring', this.progress.fraction);
        counters.graphRuns[graph] = (counters.graphRuns[graph] ?? 0) + 1;
      },
    };
    this.whole = { region: paddedWhole(frame, sizeMultiple), stages: new StageCache(host) };
    this.tiles = tilesOf(frame, sizeMultiple, tileMargin).map((tile) => {
      return { tile, stages: new StageCache(host) };
    });
    this.inputMean = meanOf(frame);
    this.output = backend.createOutput(frame);
  }

  async at(brightness: number, task: Task): Promise<ImageBitmap> {
    const { manifest } = this.model;
    const { backend, counters } = this.workshop;
    const direction = brightness > this.inputMean ? 'brightening' : 'darkening';
    const stages = manifest.stages.filter(({ when }) => when === 'always' || when === direction);
    const isWhole = ({ wholeFrame }: Stage): boolean => wholeFrame;
    const shared = this.whole.stages.connect(
      stages.filter(isWhole),
      this.sources(this.whole.region, brightness),
    );
    for (const [index, { tile, stages: cache }] of this.tiles.entries()) {
      this.progress = { task, fraction: this.tiles.length > 1 ? index / this.tiles.length : undefined };
      const sources = new Map([...shared, ...this.sources(tile.padded, brightness)]);
      const values = cache.connect(
        stages.filter((stage) => !isWhole(stage)),
        sources,
      );
      const gridsBefore = counters.voxelGrids;
      try {
        this.output.paste(await getValue(values, manifest.output), tile);
      } finally {
        releaseAll(this.transient);
      }
      // Encoding is the slow part. Queued far ahead of the device, it could not be cancelled.
      const encoded = counters.voxelGrids > gridsBefore;
      if (encoded && index + 1 < this.tiles.length) await backend.idle();
    }
    return this.output.finish(manifest.recipe.match, brightness);
  }

  release(): void {
    for (const { stages } of [this.whole, ...this.tiles]) stages.release();
    releaseAll(this.images);
    this.output.release();
  }

  private sources(region: Region, brightness: number): Values {
    const { backend, counters } = this.workshop;
    const { events: spec } = this.model.manifest;
    const place = Object.values(region).join();
    const image = (): Value =>
      backend.tensor(planesOf(this.frame, region), [1, 3, region.height, region.width]);
    const prompt = (): Value => backend.tensor(Float32Array.of(brightness), [1, 1, 1, 1]);
    const voxels = (rule: VoxelSpec) => (): Value => {
      counters.voxelGrids++;
      return this.events.voxels(rule, region);
    };
    const sources = new Map([
      ['image', keptIn(this.images, `image ${place}`, image)],
      ['brightness', keptIn(this.transient, `B ${brightness}`, prompt)],
    ]);
    return spec ? sources.set('voxels', keptIn(this.transient, `voxels ${place}`, voxels(spec))) : sources;
  }
}

function keptIn(store: Map<string, Value>, key: string, make: () => Value): LazyValue {
  return {
    key,
    get() {
      const value = store.get(key) ?? make();
      store.set(key, value);
      return Promise.resolve(value);
    },
  };
}
