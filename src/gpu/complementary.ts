import { basePlanes, blackOf, FILTER, type FilterSteps } from '../events/complementary';
import type { Thresholds } from '../events/double-integral';
import { CAMERA_GAMMA } from '../imaging/exposure';
import code from './complementary.wgsl?raw';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import { applyChange, changeFromSteps, LOG_UNIT } from './log-change';
import type { PassSource } from './pass';

const COMPLEMENTARY: PassSource = {
  label: 'complementary',
  code,
  constants: { ...FILTER, CAMERA_GAMMA, LOG_UNIT },
};

/** The twin of events/complementary.ts. The caller releases the planes. */
export function complementary(
  gpu: Gpu,
  steps: FilterSteps,
  events: GpuEvents,
  thresholds: Thresholds,
): GPUBuffer {
  const { size, times, frames } = steps;
  const black = blackOf(steps);
  const seconds = gpu.upload(Float32Array.from(times.slice(1), (time, step) => (time - times[step]) / 1e6));
  const change = changeFromSteps(
    gpu,
    { events, edges: times, thresholds },
    size,
    (band, stepSums, target) => {
      const bytes = 4 * band.area;
      const pixels = gpu.acquire(frames.length * bytes);
      for (const [index, { rgba }] of frames.entries())
        gpu.device.queue.writeBuffer(pixels, index * bytes, rgba, 4 * band.first, bytes);
      const params = { ...band, black, steps: times.length - 1, frameCount: frames.length };
      gpu.pass(COMPLEMENTARY).run(band.area, params, [stepSums, seconds, pixels, target]);
      gpu.release(pixels);
    },
  );
  gpu.release(seconds);
  const planes = gpu.upload(basePlanes(steps, black));
  applyChange(gpu, planes, change, size);
  return planes;
}
