/** The page's WebGPU back end in Node, on Dawn. It has no canvas, so it computes and does not draw. */
import { setFlagsFromString } from 'node:v8';
import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { env, InferenceSession as sessions } from 'onnxruntime-web/webgpu';
import type { Backend } from '../../backends/backend';
import keepAliveUrl from '../../backends/keep-alive.onnx?url';

import { messageOf } from '../../contract/task';

import { isSoftware } from '../../gpu/adapter';
import { assetUrl, readAsset } from '../site';

/** Dawn refuses the shared memory that the runtime writes from. */
function copySharedWrites({ queue }: GPUDevice): void {
  const write = queue.writeBuffer.bind(queue);
  queue.writeBuffer = (buffer, offset, data, start = 0, size): undefined => {
    const view = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
    const unit = 'BYTES_PER_ELEMENT' in view ? Number(view.BYTES_PER_ELEMENT) : 1;
    const length = size === undefined ? view.byteLength - unit * start : unit * size;
    const bytes = new Uint8Array(view.buffer, view.byteOffset + unit * start, length);
    write(buffer, offset, view.buffer instanceof ArrayBuffer ? bytes : bytes.slice());
  };
}

function cannotDraw(): never {
  throw new Error('Drawing needs a browser.');
}

export async function dawnBackend(onFault: (message: string) => void): Promise<Backend> {
  const { create, globals } = await import('webgpu').catch((cause: unknown) => {
    throw new Error(`--backend webgpu needs the package webgpu; see docs/command.md. ${messageOf(cause)}`, {
      cause,
    });
  });
  const gpu = create([]);
  Object.assign(globalThis, globals);
  Object.defineProperty(globalThis, 'navigator', { value: { gpu, userAgent: 'Node' } });
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('Dawn finds no GPU. Check the Vulkan driver.');
  // Optimising the runtime takes Node most of a minute, which is wasted where nothing is timed.
  if (isSoftware(adapter.info)) setFlagsFromString('--liftoff-only');
  env.logLevel = 'error';
  env.webgpu.powerPreference = 'high-performance';
  env.wasm.numThreads = 1;
  env.wasm.wasmPaths = { mjs: assetUrl(loaderUrl) };
  env.wasm.wasmBinary = await readAsset(binaryUrl);
  // This session is never released: the last release would destroy the device.
  await sessions.create(await readAsset(keepAliveUrl), { executionProviders: ['webgpu'] });
  const device = await env.webgpu.device;
  copySharedWrites(device);
  // webgpu-utils names this type as it loads, and Node lacks it before 24. Our passes hold no such numbers.
  if (!('Float16Array' in globalThis))
    Object.assign(globalThis, { Float16Array: class extends Uint16Array {} });
  const [{ Gpu }, { webGpuBackend }] = await Promise.all([
    import('../../gpu/gpu'),
    import('../../backends/webgpu'),
  ]);
  return webGpuBackend(new Gpu(device), cannotDraw, onFault);
}
