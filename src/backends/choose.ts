import type { StartOptions } from '../contract/messages';
import { messageOf } from '../contract/task';
import { isSlowToAnswer, isSoftware } from '../gpu/adapter';
import type { Backend, StartListeners } from './backend';
import { MOST_THREADS } from './threads';

/** The runtime's threads spin between runs, so a core is left to the page where one can be spared. */
function usualThreads(): number {
  const cores = navigator.hardwareConcurrency;
  return cores > 2 ? cores - 1 : cores;
}

async function isHeld(lock: string): Promise<boolean> {
  return (await navigator.locks.query()).held?.some(({ name }) => name === lock) ?? false;
}

export async function reasonAgainstWebGpu({
  backend: choice,
  lastGpuLock,
}: StartOptions): Promise<string | undefined> {
  if (choice === 'cpu') return 'as requested';
  if (choice === 'failed') return 'the GPU failed twice';
  if (!('gpu' in navigator)) return 'this browser has no WebGPU';
  const adapter = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return 'no WebGPU adapter';
  if (choice === 'webgpu') return undefined;
  if (lastGpuLock && !(await isHeld(lastGpuLock))) return 'the last visit died on the GPU';
  // A software adapter runs networks about 150 times slower than WebAssembly does.
  if (isSoftware(adapter.info)) return 'WebGPU is software-only here';
  return (await isSlowToAnswer(adapter)) ? 'waiting for the GPU is slow here' : undefined;
}

/** Only the chosen back end's code and runtime are downloaded. */
export async function startBackend(options: StartOptions, listeners: StartListeners): Promise<Backend> {
  let reason: string | undefined;
  try {
    reason = await reasonAgainstWebGpu(options);
    if (reason === undefined) return await (await import('./runtime-webgpu')).startWebGpuBackend(listeners);
  } catch (error) {
    reason = `WebGPU failed: ${messageOf(error)}`;
  }
  const usable = crossOriginIsolated ? Math.min(options.threads ?? usualThreads(), MOST_THREADS) : 1;
  return (await import('./runtime-cpu')).startCpuBackend(reason, usable, listeners);
}
