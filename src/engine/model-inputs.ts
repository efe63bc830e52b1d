import type { Backend, LoadedEvents } from '../backends/backend';
import { bytesOfValues, releaseAll, sizeOfDims, type Value } from '../backends/value';
import type { InputSummary } from '../contract/messages';
import { allocateEvents } from '../events/events';
import type { Filter } from '../events/filters';
import type { Frame } from '../imaging/frame';
import { curveOf, type Histogram, levelHistogram } from '../imaging/mean-matching';
import { filledPart, type Tile } from '../imaging/tiles';
import { changesNothing, sizeInView, type View } from '../imaging/views';
import type { EventSpec } from '../models/event-spec';
import type { Manifest } from '../models/manifest';
import type { LazyValue, Values } from '../models/stages';
import { dimsOfState } from '../models/state-spec';
import { imageValues } from '../models/values';
import type { FrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';

/** What a run reads of a frame's input. */
export interface RunInput extends Pick<FrameInput, 'frames' | 'filter' | 'exposureUs'> {
  summary: Pick<InputSummary, 'width' | 'height' | 'inputMean' | 'intervalUs'>;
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

/** A frame without a next one fills its own interval. */
function exposureIn(
  unit: NonNullable<Manifest['exposure']>['unit'],
  { exposureUs, summary }: RunInput,
): number {
  const units = { ms: 1e3, s: 1e6, interval: summary.intervalUs || exposureUs || 1 };
  return exposureUs / units[unit];
}

/** The values that a model starts from, for any tile and view of one frame. Each is made on demand. */
export class ModelInputs {
  private readonly images = new Map<string, Value>();
  private readonly transient = new Map<string, Value>();
  private histogram?: Histogram;

  constructor(
    private readonly graphs: GraphCache,
    private readonly manifest: Manifest,
    private readonly input: RunInput,
    private readonly events: LoadedEvents,
  ) {}

  get bytes(): number {
    return bytesOfValues(this.images);
  }

  /** `on` is the CPU beside a GPU, for stages that read only the frame and numbers. */
  of(tile: Tile, view: View, brightness: number, on?: Backend): Values {
    const { events: spec, brightnessRank, frames: span, exposure } = this.manifest;
    const { frames, filter, summary } = this.input;
    const place = [...Object.values(tile.padded), ...Object.values(view)].join();
    const { width, height } = sizeInView(filledPart(tile, summary), view);
    const values = new Map<string, LazyValue>();
    const offer = (name: string, key: string | number, make: () => Value, store = this.transient): void => {
      values.set(name, keptIn(on ? this.transient : store, `${name} ${key}${on ? ' on the CPU' : ''}`, make));
    };
    const tensor = (numbers: Iterable<number>, dims: number[]): Value =>
      (on ?? this.graphs.backend).tensor(Float32Array.from(numbers), dims);
    const scalar = (value: number, rank: number): Value => tensor([value], Array<number>(rank).fill(1));

    offer('brightness', brightness, () => scalar(brightness, brightnessRank));
    offer('size', place, () => tensor([height, width], [1, 2, 1, 1]));
    offer('curve', brightness, () => tensor(this.curve(brightness), [1, 3, 1, 1]));
    // Only the frame itself is likely to be read again when B moves.
    for (const [index, name] of imageValues(span).entries())
      offer(
        name,
        place,
        () => on?.image(frames[index], tile.padded) ?? this.image(frames[index], tile, view),
        name === 'image' ? this.images : undefined,
      );
    if (span) offer('frames', place, () => this.stacked(tile, view));
    if (exposure) offer('exposure', '', () => scalar(exposureIn(exposure.unit, this.input), exposure.rank));
    if (filter) offer('filtered', place, () => this.filtered(filter, tile, view), this.images);
    if (spec) offer('voxels', place, () => this.voxels(spec, tile, view));
    return values;
  }

  /** A recurrent model's state, which is zeros where `carried` has none. Equal keys mean equal states. */
  state(tile: Tile, view: View, key: string, carried?: Map<string, Value>): Values {
    const shapes = Object.entries(this.manifest.state?.shapes ?? {});
    return new Map(
      shapes.map(([name, shape]): [string, LazyValue] => {
        const dims = dimsOfState(shape, sizeInView(tile.padded, view));
        const zeros = (): Value => this.graphs.backend.tensor(new Float32Array(sizeOfDims(dims)), dims);
        const value = carried?.get(name);
        const own = `${name} ${key}`;
        return [
          name,
          value ? { key: own, get: () => Promise.resolve(value) } : keptIn(this.transient, own, zeros),
        ];
      }),
    );
  }

  /** Grids are large and B is new every time, so both go once their pass is done. */
  endPass(): void {
    releaseAll(this.transient);
  }

  release(): void {
    this.endPass();
    releaseAll(this.images);
  }

  private curve(brightness: number): Float32Array {
    this.histogram ??= levelHistogram(this.input.frames[this.manifest.frames?.before ?? 0]);
    return curveOf(this.histogram, brightness);
  }

  private image(frame: Frame, tile: Tile, view: View): Value {
    const { frames } = this.input;
    this.graphs.planes.keep(frames.length > 1 ? frames : []);
    return this.inView(this.graphs.planes.of(frame, tile.padded), tile, view);
  }

  private stacked(tile: Tile, view: View): Value {
    const images = this.input.frames.map((frame) => this.image(frame, tile, view));
    const { width, height } = sizeInView(tile.padded, view);
    try {
      return this.graphs.backend.join(images, [1, 3 * images.length, height, width]);
    } finally {
      for (const image of images) image.release();
    }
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
    return changesNothing(viewing)
      ? planes
      : this.graphs.backend.view(planes, tile, this.input.summary, viewing);
  }

  private voxels(spec: EventSpec, tile: Tile, view: View): Value {
    this.graphs.counters.voxelGrids++;
    const grid = this.events.voxels(spec, tile.padded);
    const viewing = { ...view, scale: 1, offset: 0, mirrorsPadding: spec.padding === 'mirror' };
    const isReady = changesNothing(viewing) && !viewing.mirrorsPadding;
    return isReady ? grid : this.graphs.backend.view(grid, tile, this.input.summary, viewing);
  }
}
