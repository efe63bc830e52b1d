import { anchoredGrid } from '../events/anchored';
import { colourGrid, type FrameWindow, sumColours } from '../events/colour-events';
import type { Events } from '../events/events';
import { runFilter } from '../events/filters';
import { drawNet, drawWholeNet, sumEvents } from '../events/picture';
import { simulate } from '../events/simulation';
import { netOfDifferences } from '../events/synthesis';
import { channelsOf, voxelise } from '../events/voxels';
import { type Frame, planesOf, type Size } from '../imaging/frame';
import { cutRegion } from '../imaging/tiles';
import { transpose } from '../imaging/transpose';
import { viewTile } from '../imaging/views';
import {
  type Backend,
  dimsInView,
  dimsOfFilter,
  type EventWindow,
  eventsOf,
  type LoadedEvents,
  requireAnchor,
  type TimedWindow,
} from './backend';
import { cpuOutput } from './cpu-output';
import { openGraph, type Runtime } from './runtime';
import { SpareMemory } from './spare-memory';
import { dataOf, sizeOfDims, type Value } from './value';

/** 256 MiB, which leaves the runtime's 4 GB of memory room for a graph's other tensors. */
const LARGEST_TENSOR = 2 ** 26;

/** About 38 frames of the default model at 346 × 260. */
const CACHE_BYTES = 384 * 2 ** 20;

const spares = { grid: new SpareMemory(), image: new SpareMemory(), picture: new SpareMemory() };

function leaveToCollector(): void {}

function tensor(data: Float32Array, dims: readonly number[]): Value {
  return { tensor: { type: 'float32', data, dims, size: data.length }, release: leaveToCollector };
}

function inSpare(
  spare: SpareMemory,
  channels: number,
  { width, height }: Size,
  fill: (cells: Float32Array<ArrayBuffer>) => void,
): Value {
  const cells = spare.take(channels * width * height);
  fill(cells);
  return { ...tensor(cells, [1, channels, height, width]), release: () => spare.giveBack(cells) };
}

function join(parts: Value[], dims: readonly number[], start = 0): Value {
  const joined = new Float32Array(sizeOfDims(dims));
  const share = joined.length / parts.length;
  for (const [index, part] of parts.entries())
    joined.set(dataOf(part).subarray(start, start + share), index * share);
  return tensor(joined, dims);
}

function drawEvents(window: TimedWindow, size: Size): Frame {
  const sums = spares.picture.take(size.width * size.height);
  spares.picture.giveBack(sums);
  if ('events' in window) return drawNet(sumEvents(window.events, size, -1, sums), size, sums.buffer);
  const nets = new Int32Array(sums.buffer, 0, sums.length);
  netOfDifferences(window.differences, nets);
  return drawWholeNet(nets, size);
}

function loadColourEvents(window: FrameWindow): LoadedEvents {
  const grid = colourGrid(window);
  return {
    voxels: ({ bins }, region) =>
      tensor(cutRegion(grid, window.size, region), [1, bins, region.height, region.width]),
    draw: (size) => drawNet(sumColours(grid, -1), size),
    release: leaveToCollector,
  };
}

function loadEvents(window: EventWindow): LoadedEvents {
  if ('frames' in window) return loadColourEvents(window);
  // A method that reads no events never has them synthesised.
  let made: Events | undefined;
  const events = (): Events => (made ??= eventsOf(window));
  return {
    voxels(spec, region) {
      const dims = [1, channelsOf(spec), region.height, region.width];
      // Zeros that are never written take no memory.
      if (events().t.length === 0) return tensor(new Float32Array(sizeOfDims(dims)), dims);
      return inSpare(spares.grid, dims[1], region, (grid) =>
        spec.rule === 'anchored'
          ? anchoredGrid(events(), requireAnchor(window), spec, region, grid)
          : voxelise(events(), spec, region, grid),
      );
    },
    draw: (size) => drawEvents(window, size),
    release: leaveToCollector,
  };
}

export function cpuBackend(reason: string, threads: number, runtime: Runtime): Backend {
  return {
    kind: 'cpu',
    detail: reason,
    isSoftware: false,
    largestTensor: LARGEST_TENSOR,
    largestUntiled: LARGEST_TENSOR,
    cacheBytes: CACHE_BYTES,
    threads,
    openGraph: (source) => openGraph(runtime, source, () => ({ executionProviders: ['wasm'] })),
    tensor,
    image: (frame, region) => inSpare(spares.image, 3, region, (planes) => planesOf(frame, region, planes)),
    read: (value) => Promise.resolve(dataOf(value)),
    view(planes, tile, size, viewing) {
      const seen = tensor(viewTile(dataOf(planes), tile, size, viewing), dimsInView(planes, tile, viewing));
      planes.release();
      return seen;
    },
    join,
    transpose: (value, blocks, dims) => tensor(transpose(dataOf(value), blocks), dims),
    loadEvents,
    filter: (filter) => tensor(runFilter(filter), dimsOfFilter(filter)),
    createOutput: cpuOutput,
    simulate: (interval, sensor) => Promise.resolve(simulate(interval, sensor)),
    idle: () => Promise.resolve(),
  };
}
