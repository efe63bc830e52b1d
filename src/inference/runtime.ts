import { env, InferenceSession } from 'onnxruntime-web/webgpu';
import keepAliveUrl from './keep-alive.onnx?url';
import type { Graph } from './value';

export type Provider = 'webgpu' | 'wasm';

// The runtime's helper threads would each run the engine's entry again.
env.wasm.numThreads = 1;
env.logLevel = 'error';

const OPTIONS: Record<Provider, InferenceSession.SessionOptions> = {
  wasm: { executionProviders: ['wasm'] },
  webgpu: {
    executionProviders: [{ name: 'webgpu' }],
    preferredOutputLocation: 'gpu-buffer',
    // An operator left to the CPU would mean a silent readback; fail instead.
    extra: { session: { disable_cpu_ep_fallback: '1' } },
  },
};

async function openSession(url: string, provider: Provider): Promise<InferenceSession> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be downloaded (status ${response.status}).`);
  return InferenceSession.create(await response.arrayBuffer(), OPTIONS[provider]);
}

/** Loads the runtime. Its session is never released: the last release would destroy the device. */
export async function startRuntime(provider: Provider): Promise<void> {
  await openSession(keepAliveUrl, provider);
}

/** GPU buffers can be fed only on the runtime's own device, so every pass is built on that. */
export function runtimeDevice(): Promise<GPUDevice> {
  return Promise.resolve(env.webgpu.device);
}

/** No two calls into the runtime may overlap: that freezes the worker. */
export async function openGraph(url: string, provider: Provider): Promise<Graph> {
  const session = await openSession(url, provider);
  return async (inputs) => {
    const feeds = Object.entries(inputs).map(([name, { tensor }]) => [name, tensor] as const);
    const outputs = Object.entries(await session.run(Object.fromEntries(feeds)));
    return Object.fromEntries(
      outputs.map(([name, tensor]) => [name, { tensor, release: () => tensor.dispose() }]),
    );
  };
}
