/** The CPU back end, on ONNX Runtime's native build or on the page's own. */
import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { InferenceSession } from 'onnxruntime-web/wasm';
import type { Backend } from '../backends/backend';
import { cpuBackend } from '../backends/cpu';
import { type Build, type Runtime, runtimeOf } from '../backends/runtime';
import { messageOf } from '../contract/task';
import type { RuntimeOptions } from './options';
import { assetUrl } from './site';

/** In a variable, so that neither the compiler nor the bundler needs the package. */
const NATIVE_PACKAGE = 'onnxruntime-node';

function nativeRuntime(native: Build, { runtime, threads }: RuntimeOptions): Runtime {
  const options: InferenceSession.SessionOptions = {
    executionProviders: runtime === 'cuda' ? ['cuda', 'cpu'] : ['cpu'],
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
    // Each graph has threads of its own, which would spin while another graph runs.
    extra: { session: { force_spinning_stop: '1' } },
  };
  return { Tensor: native.Tensor, open: (bytes) => native.InferenceSession.create(bytes, options) };
}

export async function nodeBackend(options: RuntimeOptions): Promise<Backend> {
  const { runtime, threads } = options;
  if (runtime !== 'wasm') {
    try {
      const native = (await import(NATIVE_PACKAGE)) as Build;
      return cpuBackend(
        `ONNX Runtime, ${runtime === 'cuda' ? 'CUDA' : 'native'}`,
        threads,
        nativeRuntime(native, options),
      );
    } catch (cause) {
      if (runtime !== 'auto')
        throw new Error(
          `--runtime ${runtime} needs the package ${NATIVE_PACKAGE}; see docs/command.md. ${messageOf(cause)}`,
          { cause },
        );
    }
  }
  const { env, ...build } = await import('onnxruntime-web');
  env.logLevel = 'error';
  env.wasm.numThreads = threads;
  env.wasm.wasmPaths = { mjs: assetUrl(loaderUrl), wasm: assetUrl(binaryUrl) };
  return cpuBackend('ONNX Runtime, WebAssembly', threads, runtimeOf(build));
}
