import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { env, InferenceSession } from 'onnxruntime-web/webgpu';
import { webGpuLayout } from './layout';
import type { RuntimeBuild } from './runtime';

declare const WEBGPU_RUNTIME_BYTES: number;

/** An operator left to the CPU means a silent readback. Shape arithmetic belongs there, so this is opt-in. */
const GPU_ONLY = { extra: { session: { disable_cpu_ep_fallback: '1' } } };

export const WEBGPU_RUNTIME: RuntimeBuild = {
  env,
  sessions: InferenceSession,
  provider: 'webgpu',
  loaderUrl,
  binaryUrl,
  binaryBytes: WEBGPU_RUNTIME_BYTES,
  optionsFor: (info, { manifest }) => ({
    executionProviders: [{ name: 'webgpu', preferredLayout: webGpuLayout(info) }],
    preferredOutputLocation: 'gpu-buffer',
    ...(manifest.gpuOnly && GPU_ONLY),
  }),
};
