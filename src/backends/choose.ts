import type { BackendChoice, StartOptions } from '../contract/messages';
import { messageOf } from '../contract/task';
import { isSoftware } from '../gpu/adapter';
import type { Backend, StartListeners } from './backend';

/** Beyond this the networks' small layers gain nothing. */
const MOST_THREADS = 8;

/** The runtime's threads spin between runs, so a core is left to the page where one can be spared. */
function usualThreads(): number {
  const cores = navigator.hardwareConcurrency;
  return cores > 2 ? cores - 1 : cores;
}

async function reasonAgainstWebGpu(choice: BackendChoice): Promise<string | undefined> {
  if (choice === 'cpu') return 'as requested';
  if (choice === 'failed') return 'the GPU failed twice';
  if (!('gpu' in navigator)) return 'this browser has no WebGPU';
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return 'no WebGPU adapter';
  // A software adapter runs networks about 150 times slower than WebAssembly does.
  return isSoftware(adapter.info) && choice === 'auto' ? 'WebGPU is software-only here' : undefined;
}

/** Only the chosen back end's code and runtime are downloaded. */
export async function startBackend(
  { backend: choice, threads = usualThreads() }: StartOptions,
  listeners: StartListeners,
): Promise<Backend> {
  let reason: string | undefined;
  try {
    reason = await reasonAgainstWebGpu(choice);
    if (reason === undefined) return await (await import('./webgpu')).startWebGpuBackend(listeners);
  } catch (error) {
    reason = `WebGPU failed: ${messageOf(error)}`;
  }
  const usable = crossOriginIsolated ? Math.min(threads, MOST_THREADS) : 1;
  return (await import('./runtime-cpu')).startCpuBackend(reason, usable, listeners);
}
