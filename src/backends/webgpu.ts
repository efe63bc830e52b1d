import { channelsOf, type VoxelSpec } from '../events/voxels';
import { adapterName, isSoftware } from '../gpu/adapter';
import { anchoredGrid } from '../gpu/anchored';
import { GpuColourEvents } from '../gpu/colour-events';
import { EventUploader, releaseEvents } from '../gpu/events';
import { runFilter } from '../gpu/filters';
import type { Gpu } from '../gpu/gpu';
import { quantise, solveTone } from '../gpu/mean-matching';
import { colourPolarities } from '../gpu/polarity';
import { simulate } from '../gpu/simulation';
import { synthesise } from '../gpu/synthesis';
import { transpose } from '../gpu/transpose';
import { blendTile, viewTile } from '../gpu/views';
import { sumPolarities, voxelise } from '../gpu/voxels';
import { planesOf, type Region, type Size, wholeOf } from '../imaging/frame';
import {
  type Backend,
  type Drawing,
  dimsInView,
  dimsOfFilter,
  type EventWindow,
  type LoadedEvents,
  type Output,
  requireAnchor,
  type StartListeners,
} from './backend';
import { openCapturedGraph } from './captured-graph';
import { cpuBackend } from './cpu';
import { bufferOf, join, numbersToUpload, ownBuffer, readValue } from './gpu-values';
import { SpareMemory } from './spare-memory';
import { Tuner } from './tuning';
import { type Graph, type NamedValues, releaseNamed } from './value';
import { openWebGpuGraph, RUNTIME } from './webgpu-graphs';

/** An adapter may allow gigabytes in one buffer, but a network needs several of its largest at once. */
const LARGEST_BUFFER = 2 ** 29;
const GUARANTEED_BINDING = 2 ** 27;
const ERROR_KINDS = ['validation', 'out-of-memory', 'internal'] as const;

/** For values from the CPU, which the runtime would upload through a new buffer each time. */
function withUploads(gpu: Gpu, graph: Graph): Graph {
  return {
    ...graph,
    async run(inputs) {
      const uploads: NamedValues = {};
      for (const [name, value] of Object.entries(inputs)) {
        const numbers = numbersToUpload(value);
        if (numbers) uploads[name] = ownBuffer(gpu, gpu.upload(numbers), value.tensor.dims);
      }
      return graph.run({ ...inputs, ...uploads }).finally(() => releaseNamed(uploads));
    },
  };
}

function tunerOn(gpu: Gpu): Tuner {
  const { device } = gpu;
  return new Tuner({
    capture: (source, like) => openCapturedGraph(gpu, source, like),
    read: (value) => readValue(gpu, value),
    async time(work) {
      await device.queue.onSubmittedWorkDone();
      const began = performance.now();
      await work();
      await device.queue.onSubmittedWorkDone();
      return performance.now() - began;
    },
    async guarded(work, undo) {
      for (const kind of ERROR_KINDS) device.pushErrorScope(kind);
      const working = work();
      await Promise.allSettled([working]);
      const error = (await Promise.all(ERROR_KINDS.map(() => device.popErrorScope()))).find(Boolean);
      if (!error) return working;
      // A buffer that found no memory must not be handed out again.
      await working.then(undo).finally(() => gpu.destroySpare());
      throw new Error(error.message);
    },
  });
}

interface DeviceEvents {
  grid(region: Region, spec: VoxelSpec): GPUBuffer;
  netPolarities(size: Size): GPUBuffer;
  release(): void;
}

function onDevice(gpu: Gpu, uploader: EventUploader, window: EventWindow): DeviceEvents {
  if ('frames' in window) return new GpuColourEvents(gpu, window);
  const events = 'events' in window ? uploader.upload(window.events) : synthesise(gpu, window.differences);
  return {
    grid: (region, spec) =>
      spec.rule === 'anchored'
        ? anchoredGrid(gpu, events, requireAnchor(window), spec, region)
        : voxelise(gpu, events, spec, region),
    netPolarities: (size) => sumPolarities(gpu, events, wholeOf(size)),
    release: () => releaseEvents(gpu, events),
  };
}

export type Present = (pixels: GPUBuffer, size: Size) => Drawing;

function loadEvents(gpu: Gpu, present: Present, events: DeviceEvents): LoadedEvents {
  return {
    voxels: (spec, region) =>
      ownBuffer(gpu, events.grid(region, spec), [1, channelsOf(spec), region.height, region.width]),
    draw(size) {
      const pixels = events.netPolarities(size);
      colourPolarities(gpu, pixels, size);
      const bitmap = present(pixels, size);
      gpu.release(pixels);
      return bitmap;
    },
    release: () => events.release(),
  };
}

function createOutput(gpu: Gpu, present: Present, size: Size): Output {
  const { width, height } = size;
  const area = width * height;
  const planes = gpu.acquire(12 * area);
  let finished: GPUBuffer[] = [];
  return {
    blend: ({ tensor }, tile, blending) => blendTile(gpu, bufferOf(tensor), tile, planes, size, blending),
    planes: async () => new Float32Array(await gpu.read(planes, 12 * area)),
    finish(method, brightness) {
      gpu.release(...finished);
      const tone = solveTone(gpu, planes, area, method, brightness);
      const pixels = quantise(gpu, planes, area, tone);
      finished = [pixels, tone];
    },
    draw: () => present(finished[0], size),
    read: async () => ({ width, height, rgba: new Uint8Array(await gpu.read(finished[0], 4 * area)) }),
    release: () => gpu.release(planes, ...finished),
  };
}

/** GPU buffers can be fed only on the runtime's own device, so `gpu` must be on that. */
export function webGpuBackend(gpu: Gpu, present: Present, onFault: StartListeners['onFault']): Backend {
  const { device } = gpu;
  const uploader = new EventUploader(gpu);
  const spare = new SpareMemory();
  const tuner = tunerOn(gpu);
  device.addEventListener('uncapturederror', ({ error }) => onFault(error.message));
  void device.lost.then(({ message }) => onFault(message));
  return {
    kind: 'webgpu',
    detail: adapterName(device.adapterInfo),
    isSoftware: isSoftware(device.adapterInfo),
    largestTensor: Math.floor(Math.min(device.limits.maxStorageBufferBindingSize, LARGEST_BUFFER) / 4),
    largestUntiled: GUARANTEED_BINDING / 4,
    // A frame is quickly made again here, and keeping it would take new buffers for the next.
    cacheBytes: 0,
    counters: gpu.counters,
    cpu: cpuBackend('beside the GPU', 1, RUNTIME),
    async openGraph(source) {
      const graph = withUploads(gpu, await openWebGpuGraph(source));
      // Capture cannot replay an operator on the CPU.
      return source.gpuOnly ? tuner.tunable(graph, source) : graph;
    },
    tuner,
    tensor: (data, dims) => ownBuffer(gpu, gpu.upload(data), dims),
    image(frame, region) {
      const planes = planesOf(frame, region, spare.take(3 * region.width * region.height));
      const image = ownBuffer(gpu, gpu.upload(planes), [1, 3, region.height, region.width]);
      spare.giveBack(planes);
      return image;
    },
    read: (value) => readValue(gpu, value),
    view(planes, tile, size, viewing) {
      const [gpuBuffer, count] = [bufferOf(planes.tensor), planes.tensor.size];
      const seen = ownBuffer(
        gpu,
        viewTile(gpu, gpuBuffer, count, tile, size, viewing),
        dimsInView(planes, tile, viewing),
      );
      planes.release();
      return seen;
    },
    join: (parts, dims, start) => join(gpu, parts, dims, start),
    transpose: ({ tensor }, blocks, dims) => ownBuffer(gpu, transpose(gpu, bufferOf(tensor), blocks), dims),
    loadEvents: (window) => loadEvents(gpu, present, onDevice(gpu, uploader, window)),
    filter: (filter) => ownBuffer(gpu, runFilter(gpu, uploader, filter), dimsOfFilter(filter)),
    createOutput: (size) => createOutput(gpu, present, size),
    simulate: (interval, sensor) => simulate(gpu, interval, sensor),
    idle: () => device.queue.onSubmittedWorkDone(),
  };
}
