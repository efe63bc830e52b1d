import { InferenceSession as sessions, Tensor } from 'onnxruntime-web/webgpu';
import { mayFuseTanh } from './fusion';
import { webGpuLayout } from './layout';
import { openGraph, runtimeOf } from './runtime';
import type { Graph, GraphSource } from './value';

/** An operator left to the CPU means a silent readback. Shape arithmetic belongs there, so this is opt-in. */
const GPU_ONLY = { session: { disable_cpu_ep_fallback: '1' } };
const UNFUSED = { optimization: { disable_specified_optimizers: 'ConvActivationFusion' } };

export const RUNTIME = runtimeOf({ Tensor, InferenceSession: sessions });

export function openWebGpuGraph(source: GraphSource, enableGraphCapture = false): Promise<Graph> {
  return openGraph(RUNTIME, source, (info) => ({
    executionProviders: [{ name: 'webgpu', preferredLayout: webGpuLayout(info) }],
    preferredOutputLocation: 'gpu-buffer',
    enableGraphCapture,
    logSeverityLevel: 3,
    extra: { ...(source.gpuOnly && GPU_ONLY), ...(mayFuseTanh(info) && UNFUSED) },
  }));
}
