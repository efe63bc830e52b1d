import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { env, InferenceSession } from 'onnxruntime-web/wasm';
import { download } from './catalogue';
import keepAliveUrl from './keep-alive.onnx?url';
import { downloadRuntime, type RuntimeBuild } from './runtime';

declare const CPU_RUNTIME_BYTES: number;

export const CPU_RUNTIME: RuntimeBuild = {
  env,
  sessions: InferenceSession,
  loaderUrl,
  binaryUrl,
  binaryBytes: CPU_RUNTIME_BYTES,
  optionsFor: () => ({ executionProviders: ['wasm'] }),
};

export async function startCpuRuntime(
  threads: number,
  onProgress: (fraction: number) => void,
): Promise<void> {
  await downloadRuntime(CPU_RUNTIME, threads, onProgress);
  await InferenceSession.create(await download(keepAliveUrl), { executionProviders: ['wasm'] });
}
