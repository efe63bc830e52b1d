import { Tensor } from 'onnxruntime-web/webgpu';
import type { Gpu } from '../gpu/gpu';
import { sizeOfDims, type Value } from './value';

export function bufferOf(tensor: Value['tensor']): GPUBuffer {
  return (tensor as Tensor).gpuBuffer;
}

export function ownBuffer(gpu: Gpu, buffer: GPUBuffer, dims: readonly number[]): Value {
  return {
    tensor: Tensor.fromGpuBuffer(buffer, { dataType: 'float32', dims }),
    release: () => gpu.release(buffer),
  };
}

/** The numbers of a value that is still on the CPU. */
export function numbersToUpload({ tensor }: Value): Float32Array<ArrayBuffer> | undefined {
  return (tensor as Tensor).location !== 'gpu-buffer' && tensor.data instanceof Float32Array
    ? Float32Array.from(tensor.data)
    : undefined;
}

export async function readValue(gpu: Gpu, { tensor }: Value): Promise<Float32Array> {
  return new Float32Array(await gpu.read(bufferOf(tensor), 4 * tensor.size));
}

export function join(gpu: Gpu, parts: Value[], dims: readonly number[], start = 0): Value {
  const joined = gpu.acquire(4 * sizeOfDims(dims));
  const bytes = (4 * sizeOfDims(dims)) / parts.length;
  gpu.submit((encoder) => {
    for (const [index, { tensor }] of parts.entries())
      encoder.copyBufferToBuffer(bufferOf(tensor), 4 * start, joined, index * bytes, bytes);
  });
  return ownBuffer(gpu, joined, dims);
}
