import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { env, InferenceSession } from 'onnxruntime-web/webgpu';
import { download } from './catalogue';
import keepAliveUrl from './keep-alive.onnx?url';
import { webGpuLayout } from './layout';
import { downloadRuntime, type RuntimeBuild } from './runtime';

declare const WEBGPU_RUNTIME_BYTES: number;

/** An operator left to the CPU means a silent readback. Shape arithmetic belongs there, so this is opt-in. */
const GPU_ONLY = { extra: { session: { disable_cpu_ep_fallback: '1' } } };

export const WEBGPU_RUNTIME: RuntimeBuild = {
  env,
  sessions: InferenceSession,
  loaderUrl,
  binaryUrl,
  binaryBytes: WEBGPU_RUNTIME_BYTES,
  optionsFor: (info, { manifest }) => ({
    executionProviders: [{ name: 'webgpu', preferredLayout: webGpuLayout(info) }],
    preferredOutputLocation: 'gpu-buffer',
    ...(manifest.gpuOnly && GPU_ONLY),
  }),
};

/** GPU buffers can be fed only on the runtime's own device, so every pass is built on the one returned. */
export async function startWebGpuRuntime(onProgress: (fraction: number) => void): Promise<GPUDevice> {
  await downloadRuntime(WEBGPU_RUNTIME, 1, onProgress);
  // This session is never released: the last release would destroy the device.
  await InferenceSession.create(await download(keepAliveUrl), { executionProviders: [{ name: 'webgpu' }] });
  return env.webgpu.device;
}
