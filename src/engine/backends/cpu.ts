import { Tensor } from 'onnxruntime-web/webgpu';
import { colourGrid, type FrameWindow, sumColours } from '../../events/colour-events';
import { drawNet, sumEvents } from '../../events/picture';
import { simulate } from '../../events/simulation';
import { synthesiseAll } from '../../events/synthesis';
import { voxelise } from '../../events/voxels';
import type { Frame, Size } from '../../imaging/frame';
import { quantise, solveTone } from '../../imaging/mean-matching';
import { cutRegion, pasteTile } from '../../imaging/tiles';
import { blendTile, changesNothing, viewTile } from '../../imaging/views';
import { openGraph, startRuntime } from '../../inference/runtime';
import type { Value } from '../../inference/value';
import {
  type Backend,
  dimsInView,
  type EventWindow,
  type LoadedEvents,
  type Output,
  toBitmap,
} from './backend';

/** 256 MiB, which leaves the runtime's 4 GB of memory room for a graph's other tensors. */
const LARGEST_TENSOR = 2 ** 26;

function leaveToCollector(): void {}

function tensor(data: Float32Array, dims: readonly number[]): Value {
  return { tensor: new Tensor('float32', data, dims), release: leaveToCollector };
}

function dataOf({ tensor: { data } }: Value): Float32Array {
  if (!(data instanceof Float32Array)) throw new Error("The model's output is not float32.");
  return data;
}

function loadColourEvents(window: FrameWindow): LoadedEvents {
  const grid = colourGrid(window);
  return {
    voxels: ({ bins }, region) =>
      tensor(cutRegion(grid, window.size, region), [1, bins, region.height, region.width]),
    draw: (size) => toBitmap(drawNet(sumColours(grid, -1), size)),
    release: leaveToCollector,
  };
}

function loadEvents(window: EventWindow): LoadedEvents {
  if ('frames' in window) return loadColourEvents(window);
  const events = 'events' in window ? window.events : synthesiseAll(window.differences);
  return {
    voxels: (spec, region) =>
      tensor(voxelise(events, spec, region), [1, spec.bins, region.height, region.width]),
    draw: (size) => toBitmap(drawNet(sumEvents(events, size, -1), size)),
    release: leaveToCollector,
  };
}

function createOutput(size: Size): Output {
  const planes = new Float32Array(3 * size.width * size.height);
  let finished: Frame;
  return {
    blend(value, tile, blending) {
      if (changesNothing(blending) && !blending.adds) pasteTile(dataOf(value), tile, planes, size);
      else blendTile(dataOf(value), tile, planes, size, blending);
    },
    planes: () => Promise.resolve(planes),
    finish(method, brightness) {
      finished = quantise(planes, size, solveTone(planes, method, brightness));
      return toBitmap(finished);
    },
    read: () => Promise.resolve(finished),
    release: leaveToCollector,
  };
}

export async function startCpuBackend(reason: string): Promise<Backend> {
  await startRuntime('wasm');
  return {
    kind: 'cpu',
    detail: reason,
    isSoftware: false,
    largestTensor: LARGEST_TENSOR,
    openGraph: (file, model, step) => openGraph(file, model, step, 'wasm'),
    tensor,
    read: (value) => Promise.resolve(dataOf(value)),
    view: (planes, tile, size, viewing) =>
      tensor(viewTile(dataOf(planes), tile, size, viewing), dimsInView(planes, tile, viewing)),
    loadEvents,
    createOutput,
    simulate: (interval, sensor) => Promise.resolve(simulate(interval, sensor)),
    idle: () => Promise.resolve(),
  };
}
