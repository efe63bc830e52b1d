import runtimeUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { env, InferenceSession } from 'onnxruntime-web/webgpu';
import { messageOf } from '../tasks/task';
import { download, type Model } from './catalogue';
import { withInlineData } from './inline-data';
import keepAliveUrl from './keep-alive.onnx?url';
import { webGpuLayout } from './layout';
import type { Step } from './manifest';
import { externalLocations, type OnnxInfo, readOnnxInfo } from './onnx-info';
import type { Graph } from './value';

/** Set by the build. A compressed response's own length says nothing of it. */
declare const RUNTIME_BYTES: number;

export type Provider = 'webgpu' | 'wasm';

// The runtime's helper threads would each run the engine's entry again.
env.wasm.numThreads = 1;
env.logLevel = 'error';

const OPTIONS: Record<Provider, InferenceSession.SessionOptions> = {
  wasm: { executionProviders: ['wasm'] },
  webgpu: { executionProviders: [{ name: 'webgpu' }], preferredOutputLocation: 'gpu-buffer' },
};
/** An operator left to the CPU means a silent readback. Shape arithmetic belongs there, so this is opt-in. */
const GPU_ONLY = { extra: { session: { disable_cpu_ep_fallback: '1' } } };
const UNSUPPORTED =
  /implementation for (\w+)\(|(\S+)\(-?\d+\) is not a registered|No Op registered for (\w+)/;

/** Fetched here, and not by the runtime, for the sake of a progress bar. */
export async function downloadRuntime(onProgress: (fraction: number) => void): Promise<void> {
  env.wasm.wasmBinary = await download(runtimeUrl, (bytes) => onProgress(bytes / RUNTIME_BYTES));
}

/** Loads the runtime. Its session is never released: the last release would destroy the device. */
export async function startRuntime(provider: Provider): Promise<void> {
  await InferenceSession.create(await download(keepAliveUrl), OPTIONS[provider]);
}

/** GPU buffers can be fed only on the runtime's own device, so every pass is built on that. */
export function runtimeDevice(): Promise<GPUDevice> {
  return Promise.resolve(env.webgpu.device);
}

/** The runtime's message, less its codes and the paths of its own source. */
function reasonOf(error: unknown): string {
  const message = messageOf(error).replace(/^.*ERROR_MESSAGE: /s, '');
  return message
    .replace(/\S+\.(cc|h):\d+ (.*?\)( const)? )?/g, '')
    .slice(0, 400)
    .trim();
}

function explainLoading(file: string, cause: unknown): Error {
  const operator = UNSUPPORTED.exec(messageOf(cause))?.slice(1).find(Boolean);
  const problem = operator
    ? `uses the operator ${operator}, which onnxruntime-web lacks, at least for these types. Replace it and export again in float32`
    : `is not a graph that onnxruntime-web can load: ${reasonOf(cause)}`;
  return new Error(`${file} ${problem.replace(/\.?$/, '.')}`, { cause });
}

async function graphBytes(
  bytes: Uint8Array<ArrayBuffer>,
  info: OnnxInfo,
  { files }: Model,
  { graph, weights }: Step,
): Promise<Uint8Array> {
  if (externalLocations(info).length === 0) return bytes;
  return withInlineData(bytes, (location) => {
    const data = files.data(weights + location);
    if (!data) throw new Error(`${graph} keeps its weights in ${location}. Drop that file together with it.`);
    return data;
  });
}

/** No two calls into the runtime may overlap: that freezes the worker. */
export async function openGraph(
  file: Uint8Array<ArrayBuffer>,
  model: Model,
  step: Step,
  provider: Provider,
): Promise<Graph> {
  const info = readOnnxInfo(file);
  const bytes = await graphBytes(file, info, model, step);
  const onGpu = {
    executionProviders: [{ name: 'webgpu', preferredLayout: webGpuLayout(info) }],
    ...(model.manifest.gpuOnly && GPU_ONLY),
  };
  const options = { ...OPTIONS[provider], ...(provider === 'webgpu' && onGpu) };
  const session = await InferenceSession.create(bytes, options).catch((cause: unknown) => {
    throw explainLoading(step.graph, cause);
  });
  return {
    async run(inputs) {
      const feeds = Object.entries(inputs).map(([name, { tensor }]) => [name, tensor] as const);
      const outputs = await session.run(Object.fromEntries(feeds)).catch((cause: unknown) => {
        const shapes = feeds.map(([name, { dims }]) => `${name} ${dims.join('×')}`).join(', ');
        throw new Error(
          `${step.graph} failed on ${shapes}. Check its inputs and size multiple. ${reasonOf(cause)}`,
          { cause },
        );
      });
      return Object.fromEntries(
        Object.entries(outputs).map(([name, tensor]) => [name, { tensor, release: () => tensor.dispose() }]),
      );
    },
    release: () => session.release(),
  };
}
