import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { env, InferenceSession as sessions, Tensor } from 'onnxruntime-web/webgpu';
import { mayFuseTanh } from './fusion';
import { webGpuLayout } from './layout';
import { openGraph, runtimeOf } from './runtime';
import { startRuntime } from './runtime-download';
import type { Graph, GraphSource } from './value';

declare const WEBGPU_RUNTIME_BYTES: number;

/** An operator left to the CPU means a silent readback. Shape arithmetic belongs there, so this is opt-in. */
const GPU_ONLY = { session: { disable_cpu_ep_fallback: '1' } };
const UNFUSED = { optimization: { disable_specified_optimizers: 'ConvActivationFusion' } };

export const RUNTIME = runtimeOf({ Tensor, InferenceSession: sessions });

export async function startWebGpuRuntime(onDownload: (fraction: number) => void): Promise<GPUDevice> {
  const files = { loaderUrl, binaryUrl, binaryBytes: WEBGPU_RUNTIME_BYTES };
  await startRuntime({ env, sessions, provider: 'webgpu', ...files }, 1, onDownload);
  return env.webgpu.device;
}

export function openWebGpuGraph(source: GraphSource): Promise<Graph> {
  return openGraph(RUNTIME, source, (info) => ({
    executionProviders: [{ name: 'webgpu', preferredLayout: webGpuLayout(info) }],
    preferredOutputLocation: 'gpu-buffer',
    extra: { ...(source.gpuOnly && GPU_ONLY), ...(mayFuseTanh(info) && UNFUSED) },
  }));
}
