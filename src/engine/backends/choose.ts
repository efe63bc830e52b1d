import { messageOf } from '../../tasks/task';
import type { BackendChoice } from '../protocol';
import type { Backend } from './backend';
import { startCpuBackend } from './cpu';
import { isSoftware, startWebGpuBackend } from './webgpu';

async function reasonAgainstWebGpu(choice: BackendChoice): Promise<string | undefined> {
  if (choice === 'cpu') return 'as requested';
  if (choice === 'failed') return 'the GPU failed twice';
  if (!('gpu' in navigator)) return 'this browser has no WebGPU';
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return 'no WebGPU adapter';
  // A software adapter runs networks about 150 times slower than WebAssembly does.
  return isSoftware(adapter.info) && choice === 'auto' ? 'WebGPU is software-only here' : undefined;
}

export async function startBackend(
  choice: BackendChoice,
  onFault: (message: string) => void,
): Promise<Backend> {
  let reason: string | undefined;
  try {
    reason = await reasonAgainstWebGpu(choice);
    if (reason === undefined) return await startWebGpuBackend(onFault);
  } catch (error) {
    reason = `WebGPU failed: ${messageOf(error)}`;
  }
  return startCpuBackend(reason);
}
