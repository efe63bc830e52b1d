import type { LoadedEvents } from '../backends/backend';
import { bytesOfValues, releaseAll, type Value } from '../backends/value';
import { allocateEvents } from '../events/events';
import type { Filter } from '../events/filters';
import type { Frame } from '../imaging/frame';
import { curveOf, type Histogram, levelHistogram } from '../imaging/mean-matching';
import { filledPart, type Tile } from '../imaging/tiles';
import { changesNothing, sizeInView, type View } from '../imaging/views';
import type { EventSpec } from '../models/event-spec';
import { imageValues, type Manifest } from '../models/manifest';
import type { LazyValue, Values } from '../models/stages';
import type { GraphCache } from './graph-cache';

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

/** The values that a model starts from, for any tile and view of one frame. Each is made on demand. */
export class ModelInputs {
  private readonly images = new Map<string, Value>();
  private readonly transient = new Map<string, Value>();
  private histogram?: Histogram;

  constructor(
    private readonly graphs: GraphCache,
    private readonly manifest: Manifest,
    private readonly frame: Frame,
    /** With its neighbours, in order of time. */
    private readonly frames: Frame[],
    private readonly events: LoadedEvents,
    private readonly filter?: Filter,
  ) {}

  get bytes(): number {
    return bytesOfValues(this.images);
  }

  of(tile: Tile, view: View, brightness: number): Values {
    const { backend } = this.graphs;
    const { events: spec, brightnessRank, frames } = this.manifest;
    const place = [...Object.values(tile.padded), ...Object.values(view)].join();
    const { width, height } = sizeInView(filledPart(tile, this.frame), view);
    const prompt = (): Value =>
      backend.tensor(Float32Array.of(brightness), Array<number>(brightnessRank).fill(1));
    const size = (): Value => backend.tensor(Float32Array.of(height, width), [1, 2, 1, 1]);
    const curve = (): Value =>
      backend.tensor(curveOf((this.histogram ??= levelHistogram(this.frame)), brightness), [1, 3, 1, 1]);
    // Only the frame itself is likely to be read again when B moves.
    const images = imageValues(frames).map((name, index): [string, LazyValue] => [
      name,
      keptIn(name === 'image' ? this.images : this.transient, `${name} ${place}`, () =>
        this.image(this.frames[index], tile, view),
      ),
    ]);
    const values = new Map([
      ...images,
      ['curve', keptIn(this.transient, `curve ${brightness}`, curve)],
      ['brightness', keptIn(this.transient, `B ${brightness}`, prompt)],
      ['size', keptIn(this.transient, `size ${place}`, size)],
    ]);
    const { filter } = this;
    if (filter)
      values.set(
        'filtered',
        keptIn(this.images, `filtered ${place}`, () => this.filtered(filter, tile, view)),
      );
    return spec
      ? values.set(
          'voxels',
          keptIn(this.transient, `voxels ${place}`, () => this.voxels(spec, tile, view)),
        )
      : values;
  }

  /** Grids are large and B is new every time, so both go once their pass is done. */
  endPass(): void {
    releaseAll(this.transient);
  }

  release(): void {
    this.endPass();
    releaseAll(this.images);
  }

  private image(frame: Frame, tile: Tile, view: View): Value {
    this.graphs.planes.keep(this.frames.length > 1 ? this.frames : []);
    return this.inView(this.graphs.planes.of(frame, tile.padded), tile, view);
  }

  private filtered(filter: Filter, tile: Tile, view: View): Value {
    const { backend, counters, noEvents } = this.graphs;
    counters.filterRuns++;
    const events = this.events === noEvents ? allocateEvents(0) : filter.events;
    return this.inView(backend.filter({ ...filter, events }), tile, view);
  }

  private inView(planes: Value, tile: Tile, view: View): Value {
    const [black, white] = this.manifest.range;
    const viewing = { ...view, scale: white - black, offset: black, mirrorsPadding: true };
    return changesNothing(viewing) ? planes : this.graphs.backend.view(planes, tile, this.frame, viewing);
  }

  private voxels(spec: EventSpec, tile: Tile, view: View): Value {
    this.graphs.counters.voxelGrids++;
    const grid = this.events.voxels(spec, tile.padded);
    const viewing = { ...view, scale: 1, offset: 0, mirrorsPadding: spec.padding === 'mirror' };
    const isReady = changesNothing(viewing) && !viewing.mirrorsPadding;
    return isReady ? grid : this.graphs.backend.view(grid, tile, this.frame, viewing);
  }
}
