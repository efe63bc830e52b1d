import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { env, InferenceSession as sessions, Tensor } from 'onnxruntime-web/wasm';
import type { Backend, StartListeners } from './backend';
import { cpuBackend } from './cpu';
import { runtimeOf } from './runtime';
import { startRuntime } from './runtime-download';

declare const CPU_RUNTIME_BYTES: number;

export async function startCpuBackend(
  reason: string,
  threads: number,
  { onDownload }: StartListeners,
): Promise<Backend> {
  const files = { loaderUrl, binaryUrl, binaryBytes: CPU_RUNTIME_BYTES };
  await startRuntime({ env, sessions, provider: 'wasm', ...files }, threads, onDownload);
  // The runtime lowers the number where it cannot share memory.
  return cpuBackend(reason, env.wasm.numThreads ?? 1, runtimeOf({ Tensor, InferenceSession: sessions }));
}
