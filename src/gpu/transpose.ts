import type { Blocks } from '../imaging/transpose';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import code from './transpose.wgsl?raw';

const TRANSPOSE: PassSource = { label: 'transpose', code };

/** The twin of imaging/transpose.ts. */
export function transpose(gpu: Gpu, from: GPUBuffer, { rows, columns, length }: Blocks): GPUBuffer {
  const count = rows * columns * length;
  const to = gpu.acquire(4 * count);
  gpu.pass(TRANSPOSE).run(count, { rows, columns, run: length, count }, [from, to]);
  return to;
}
