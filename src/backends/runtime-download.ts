import type { Env, InferenceSessionFactory } from 'onnxruntime-web';
import { UNWATCHED } from '../contract/task';
import { download } from './download';
import keepAliveUrl from './keep-alive.onnx?url';

/** One of the builds of onnxruntime-web. The one with WebGPU is about half as fast on the CPU. */
interface RuntimeBuild {
  env: Env;
  sessions: InferenceSessionFactory;
  provider: 'wasm' | 'webgpu';
  /** A file of its own, because each helper thread runs it again. */
  loaderUrl: string;
  binaryUrl: string;
  /** A compressed response's own length says nothing of it. */
  binaryBytes: number;
}

export async function startRuntime(
  { env, sessions, provider, loaderUrl, binaryUrl, binaryBytes }: RuntimeBuild,
  threads: number,
  onProgress: (fraction: number) => void,
): Promise<void> {
  env.logLevel = 'error';
  env.wasm.numThreads = threads;
  env.wasm.wasmPaths = { mjs: new URL(loaderUrl, location.href) };
  // Fetched here, and not by the runtime, for the sake of a progress bar.
  env.wasm.wasmBinary = await download(binaryUrl, UNWATCHED, {
    onBytes: (bytes) => onProgress(bytes / binaryBytes),
  });
  // This session is never released: the last release would destroy the GPU device.
  await sessions.create(await download(keepAliveUrl), { executionProviders: [{ name: provider }] });
}
