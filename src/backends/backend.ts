import type { Anchor } from '../events/anchored';
import type { FrameWindow } from '../events/colour-events';
import type { Events } from '../events/events';
import { type Filter, sizeOfFilter } from '../events/filters';
import type { Interval, Sensor, Simulated } from '../events/sensor';
import { type FrameDifference, synthesiseAll } from '../events/synthesis';
import type { VoxelSpec } from '../events/voxels';
import type { GpuCounters } from '../gpu/counters';
import type { Frame, Region, Size } from '../imaging/frame';
import type { MatchMethod } from '../imaging/mean-matching';
import type { Tile } from '../imaging/tiles';
import type { Blocks } from '../imaging/transpose';
import type { Blending, Viewing } from '../imaging/views';
import { sizeInView } from '../imaging/views';
import type { Tuner } from './tuning';
import type { Graph, GraphSource, Value } from './value';

/** A window's events, or the frames from which the back end is to synthesise them. */
export type TimedWindow = ({ events: Events } | { differences: FrameDifference[] }) & { anchor?: Anchor };
export type EventWindow = TimedWindow | FrameWindow;

export function requireAnchor({ anchor }: TimedWindow): Anchor {
  if (!anchor) throw new Error("The rule anchored needs the frame's instant, and these events have none.");
  return anchor;
}

export function eventsOf(window: TimedWindow): Events {
  return 'events' in window ? window.events : synthesiseAll(window.differences);
}

/** A picture where it was made: pixels on the CPU, or a bitmap that has never left the GPU. */
export type Drawing = Frame | ImageBitmap;

export interface LoadedEvents {
  voxels(spec: VoxelSpec, region: Region): Value;
  /** Its pixels last until the next call. */
  draw(size: Size): Drawing;
  release(): void;
}

/** A result, put together from tiles and then finished as an 8-bit picture. */
export interface Output {
  blend(planes: Value, tile: Tile, blending: Blending): void;
  /** In place of `blend`, for a frame of 8 bits that no network has changed. Only the CPU gains by it. */
  takeLevels?(frame: Frame): void;
  /** The three planes before mean matching. On the GPU this is a readback. */
  planes(): Promise<Float32Array>;
  finish(method: MatchMethod, brightness: number): void;
  /** The CPU may draw only one pixel in `step` on both axes. */
  draw(step?: number): Drawing;
  /** The finished picture's pixels. On the GPU this is a readback. */
  read(): Promise<Frame>;
  release(): void;
}

export interface Backend {
  readonly kind: 'webgpu' | 'cpu';
  /** The adapter's name, or why the CPU is used. */
  readonly detail: string;
  /** A GPU that is only emulated, on which one step may take minutes. */
  readonly isSoftware: boolean;
  /** The most float32 values that one tensor may hold. */
  readonly largestTensor: number;
  /** The same, under a model that could be tiled instead. */
  readonly largestUntiled: number;
  /** How much may be kept of the frames that are not on screen. */
  readonly cacheBytes: number;
  /** On the CPU path. */
  readonly threads?: number;
  readonly counters?: GpuCounters;
  /** Beside a GPU, for work on a few numbers. A graph on the GPU takes its values as they are. */
  readonly cpu?: Backend;
  readonly tuner?: Pick<Tuner, 'tune' | 'reset'>;
  openGraph(source: GraphSource): Promise<Graph>;
  tensor(data: Float32Array<ArrayBuffer>, dims: number[]): Value;
  /** A region of the frame, as `planesOf` gives it. */
  image(frame: Frame, region: Region): Value;
  read(value: Value): Promise<Float32Array>;
  /** Releases the planes that it is given. */
  view(planes: Value, tile: Tile, size: Size, viewing: Viewing): Value;
  /** A new tensor, of equal shares from each of the parts in turn. Each share begins `start` values into its part. */
  join(parts: Value[], dims: readonly number[], start?: number): Value;
  transpose(value: Value, blocks: Blocks, dims: number[]): Value;
  loadEvents(window: EventWindow): LoadedEvents;
  /** A filter's picture of the whole frame. */
  filter(filter: Filter): Value;
  createOutput(size: Size): Output;
  simulate(interval: Interval, sensor: Sensor): Promise<Simulated>;
  /** Resolves when the device has caught up, so that progress and cancel keep their meaning. */
  idle(): Promise<void>;
}

export interface StartListeners {
  onFault: (message: string) => void;
  /** The share of the runtime that has arrived. */
  onDownload: (fraction: number) => void;
}

export function dimsOfFilter(filter: Filter): number[] {
  const { width, height } = sizeOfFilter(filter);
  return [1, 3, height, width];
}

export function dimsInView(planes: Value, { padded }: Tile, viewing: Viewing): number[] {
  const { width, height } = sizeInView(padded, viewing);
  return [1, planes.tensor.dims[1], height, width];
}
