import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { env, InferenceSession } from 'onnxruntime-web/wasm';
import type { RuntimeBuild } from './runtime';

declare const CPU_RUNTIME_BYTES: number;

export const CPU_RUNTIME: RuntimeBuild = {
  env,
  sessions: InferenceSession,
  provider: 'wasm',
  loaderUrl,
  binaryUrl,
  binaryBytes: CPU_RUNTIME_BYTES,
  optionsFor: () => ({ executionProviders: ['wasm'] }),
};
