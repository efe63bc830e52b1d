/** What one would write first: one fused graph, a simple loop for the voxels, and CPU tensors. */
import type { Events } from '../../events/events';
import { blankFrame, type Frame, planesOf, type Size } from '../../imaging/frame';
import { paddedWhole } from '../../imaging/tiles';
import type { Model } from '../../inference/catalogue';
import { SEE_NET_EVENTS, stepsOf } from '../../inference/manifest';
import type { Backend } from '../backends/backend';
import { fuse } from './fuse';

export type PlainWay = (frame: Frame, events: Events, brightness: number) => Promise<Frame>;

export function plainVoxels({ t, x, y, p }: Events, { width, height }: Size): Float32Array<ArrayBuffer> {
  const { bins } = SEE_NET_EVENTS;
  const grid = new Float32Array(bins * width * height);
  const span = t[t.length - 1] - t[0];
  for (let i = 0; i < t.length; i++) {
    const bin = Math.floor(((t[i] - t[0]) / span) * bins);
    if (bin < bins) grid[(bin * height + y[i]) * width + x[i]] += 2 * p[i] - 1;
  }
  for (let i = 0; i < grid.length; i++) if (grid[i] !== 0) grid[i] = Math.sign(grid[i]);
  return grid;
}

export async function openPlainWay(backend: Backend, model: Model): Promise<PlainWay> {
  const steps = stepsOf(model.manifest);
  const files = await Promise.all(steps.map(({ graph }) => model.files.graph(graph)));
  const graph = await backend.openGraph(await fuse(files), model, steps[0]);
  return async (frame, events, brightness) => {
    const padded = paddedWhole(frame, model.manifest.sizeMultiple);
    const { width, height } = padded;
    const { output } = await graph.run({
      image: backend.tensor(planesOf(frame, padded), [1, 3, height, width]),
      voxels: backend.tensor(plainVoxels(events, padded), [1, SEE_NET_EVENTS.bins, height, width]),
      brightness: backend.tensor(Float32Array.of(brightness), [1, 1, 1, 1]),
    });
    const planes = await backend.read(output);
    const result = blankFrame(frame);
    const pixels = new Uint8ClampedArray(result.rgba.buffer);
    for (let colour = 0; colour < 3; colour++) {
      for (let y = 0; y < frame.height; y++) {
        for (let x = 0; x < frame.width; x++)
          pixels[4 * (y * frame.width + x) + colour] = 255 * planes[(colour * height + y) * width + x];
      }
    }
    return result;
  };
}
