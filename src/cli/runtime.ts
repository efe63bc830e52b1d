/** The CPU back end, on ONNX Runtime's native build or on the page's own. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import { env, type InferenceSession } from 'onnxruntime-web/wasm';
import type { Backend } from '../backends/backend';
import { cpuBackend } from '../backends/cpu';
import type { Sessions } from '../backends/runtime';
import { messageOf } from '../contract/task';
import type { RuntimeOptions } from './options';
import { readAsset, SITE } from './site';

type Native = typeof import('onnxruntime-web');

/** In a variable, so that neither the compiler nor the bundler needs the package. */
const NATIVE_PACKAGE = 'onnxruntime-node';

function nativeSessions(native: Native, { runtime, threads }: RuntimeOptions): Sessions {
  const options: InferenceSession.SessionOptions = {
    executionProviders: runtime === 'cuda' ? ['cuda', 'cpu'] : ['cpu'],
    intraOpNumThreads: threads,
    logSeverityLevel: 3,
    // Each graph has threads of its own, which would spin while another graph runs.
    extra: { session: { force_spinning_stop: '1' } },
  };
  return {
    async create(bytes) {
      const session = await native.InferenceSession.create(bytes, options);
      const own = ([name, { data, dims }]: [string, InferenceSession.FeedsType[string]]) =>
        [name, new native.Tensor(data, dims)] as const;
      return {
        run: (feeds) => session.run(Object.fromEntries(Object.entries(feeds).map(own))),
        release: () => session.release(),
      };
    },
  };
}

export async function nodeBackend(options: RuntimeOptions): Promise<Backend> {
  const { runtime, threads } = options;
  if (runtime !== 'wasm') {
    try {
      const native = (await import(NATIVE_PACKAGE)) as Native;
      return cpuBackend(
        `ONNX Runtime, ${runtime === 'cuda' ? 'CUDA' : 'native'}`,
        threads,
        nativeSessions(native, options),
      );
    } catch (cause) {
      if (runtime !== 'auto')
        throw new Error(
          `--runtime ${runtime} needs the package ${NATIVE_PACKAGE}; see docs/command.md. ${messageOf(cause)}`,
          { cause },
        );
    }
  }
  env.logLevel = 'error';
  env.wasm.numThreads = threads;
  env.wasm.wasmBinary = await readAsset(binaryUrl);
  env.wasm.wasmPaths = { mjs: pathToFileURL(join(SITE, loaderUrl)) };
  return cpuBackend('ONNX Runtime, WebAssembly', threads);
}
