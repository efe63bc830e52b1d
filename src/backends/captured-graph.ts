/** Graph capture: the runtime records a run's dispatches once, and replays them on the same buffers. */
import type { Gpu } from '../gpu/gpu';
import { bufferOf, join, numbersToUpload, ownBuffer } from './gpu-values';
import { type Graph, type GraphSource, mapValues, type NamedValues, releaseNamed } from './value';
import { openWebGpuGraph } from './webgpu-graphs';

/** It takes only inputs `like` these. It is recorded on zeros, so a replay that ignored its inputs would show. */
export async function openCapturedGraph(gpu: Gpu, source: GraphSource, like: NamedValues): Promise<Graph> {
  const graph = await openWebGpuGraph(source, true);
  const own = mapValues(like, ({ tensor }) => ownBuffer(gpu, gpu.zeros(4 * tensor.size), tensor.dims));
  const release = (): Promise<void> => graph.release().then(() => releaseNamed(own));
  try {
    releaseNamed(await graph.run(own));
  } catch (error) {
    await release();
    throw error;
  }
  return {
    async run(inputs) {
      gpu.submit((encoder) => {
        for (const [name, value] of Object.entries(inputs)) {
          const [target, numbers] = [bufferOf(own[name].tensor), numbersToUpload(value)];
          if (numbers) gpu.device.queue.writeBuffer(target, 0, numbers);
          else encoder.copyBufferToBuffer(bufferOf(value.tensor), 0, target, 0, 4 * value.tensor.size);
        }
      });
      // The next replay writes over these.
      const outputs = await graph.run(own);
      const copies = mapValues(outputs, (value) => join(gpu, [value], value.tensor.dims));
      releaseNamed(outputs);
      return copies;
    },
    release,
  };
}
