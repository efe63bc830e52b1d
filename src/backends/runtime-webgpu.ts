import loaderUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.mjs?url';
import binaryUrl from 'onnxruntime-web/ort-wasm-simd-threaded.asyncify.wasm?url';
import { env, InferenceSession as sessions } from 'onnxruntime-web/webgpu';
import { messageOf } from '../contract/task';
import { ANCHORED_PASSES } from '../gpu/anchored';
import { Gpu } from '../gpu/gpu';
import { MATCHING_PASSES } from '../gpu/mean-matching';
import { POLARITY } from '../gpu/polarity';
import { Presenter } from '../gpu/presenter';
import { BLEND } from '../gpu/views';
import type { Backend, StartListeners } from './backend';
import { startRuntime } from './runtime-download';
import { type Present, webGpuBackend } from './webgpu';

declare const WEBGPU_RUNTIME_BYTES: number;

/** Some set-ups compute with WebGPU but cannot draw with it, or can only once. */
function assertDraws(gpu: Gpu, presenter: Presenter): void {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  for (const red of [255, 128]) {
    const pixel = gpu.upload(Uint8Array.of(red, 0, 0, 255));
    const bitmap = presenter.present(pixel, { width: 1, height: 1 });
    context?.drawImage(bitmap, 0, 0);
    bitmap.close();
    gpu.release(pixel);
    // A browser that resists fingerprinting changes what is read a little.
    if (Math.abs((context?.getImageData(0, 0, 1, 1).data[0] ?? 0) - red) > 2)
      throw new Error('it draws nothing');
  }
}

export async function startWebGpuBackend({ onFault, onDownload }: StartListeners): Promise<Backend> {
  const files = { loaderUrl, binaryUrl, binaryBytes: WEBGPU_RUNTIME_BYTES };
  await startRuntime({ env, sessions, provider: 'webgpu', ...files }, 1, onDownload);
  const gpu = new Gpu(await env.webgpu.device);
  const presenter = new Presenter(gpu);
  assertDraws(gpu, presenter);
  // The browser compiles these while the first model and frames download.
  for (const source of [...ANCHORED_PASSES, BLEND, ...MATCHING_PASSES, POLARITY]) gpu.pass(source);
  const present: Present = (pixels, size) => {
    try {
      return presenter.present(pixels, size);
    } catch (error) {
      onFault(`it could not draw: ${messageOf(error)}`);
      throw error;
    }
  };
  return webGpuBackend(gpu, present, onFault);
}
