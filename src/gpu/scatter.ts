import type { Region } from '../imaging/frame';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import sharedCode from './scatter.wgsl?raw';

const LATEST_TIME = 2 ** 32 - 1;

export function scatterPass(label: string, code: string, constants?: Record<string, number>): PassSource {
  return { label, code: sharedCode + code, constants };
}

/** Runs a pass with one thread an event. The edges are on the events' clock. */
export function scatter(
  gpu: Gpu,
  source: PassSource,
  { events, edges, region }: { events: GpuEvents; edges: number[]; region: Region },
  params: object,
  targets: GPUBuffer[],
): void {
  // Times are whole, so rounding the float64 edges up keeps every event in its bin.
  const edgeBuffer = gpu.upload(
    Uint32Array.from(edges, (edge) => Math.min(Math.max(Math.ceil(edge - events.first), 0), LATEST_TIME)),
  );
  const place = { corner: [region.left, region.top], size: [region.width, region.height] };
  for (const { store, start, count } of events.parts) {
    const part = { ...place, start, count, shift: (store.origin - events.first) >>> 0 };
    gpu.pass(source).run(count, { ...params, part }, [store.buffer, edgeBuffer, ...targets]);
  }
  gpu.release(edgeBuffer);
}
