import type { Env, InferenceSession, InferenceSessionFactory } from 'onnxruntime-web';
import { messageOf } from '../contract/task';
import type { Step } from '../models/manifest';
import type { Model } from '../models/model';
import { download } from './download';
import keepAliveUrl from './keep-alive.onnx?url';
import { externalLocations, type OnnxInfo, readOnnxInfo } from './onnx/info';
import { withInlineData } from './onnx/inline-data';
import type { Graph } from './value';

/** One of the builds of onnxruntime-web. The one with WebGPU is about half as fast on the CPU. */
export interface RuntimeBuild {
  env: Env;
  sessions: InferenceSessionFactory;
  provider: 'wasm' | 'webgpu';
  /** A file of its own, because each helper thread runs it again. */
  loaderUrl: string;
  binaryUrl: string;
  /** A compressed response's own length says nothing of it. */
  binaryBytes: number;
  optionsFor(info: OnnxInfo, model: Model): InferenceSession.SessionOptions;
}

const UNSUPPORTED =
  /implementation for (\w+)\(|(\S+)\(-?\d+\) is not a registered|No Op registered for (\w+)/;

export async function startRuntime(
  { env, sessions, provider, loaderUrl, binaryUrl, binaryBytes }: RuntimeBuild,
  threads: number,
  onProgress: (fraction: number) => void,
): Promise<void> {
  env.logLevel = 'error';
  env.wasm.numThreads = threads;
  env.wasm.wasmPaths = { mjs: new URL(loaderUrl, location.href) };
  // Fetched here, and not by the runtime, for the sake of a progress bar.
  env.wasm.wasmBinary = await download(binaryUrl, (bytes) => onProgress(bytes / binaryBytes));
  // This session is never released: the last release would destroy the GPU device.
  await sessions.create(await download(keepAliveUrl), { executionProviders: [{ name: provider }] });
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
  build: RuntimeBuild,
  file: Uint8Array<ArrayBuffer>,
  model: Model,
  step: Step,
): Promise<Graph> {
  const info = readOnnxInfo(file);
  const bytes = await graphBytes(file, info, model, step);
  const session = await build.sessions
    .create(bytes, build.optionsFor(info, model))
    .catch((cause: unknown) => {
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
