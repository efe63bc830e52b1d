import type { InferenceSession, TensorConstructor } from 'onnxruntime-web';
import { messageOf } from '../contract/task';
import { externalLocations, type OnnxInfo, readOnnxInfo } from './onnx/info';
import { withInlineData } from './onnx/inline-data';
import { type Graph, type GraphSource, UnloadableGraph } from './value';

export type Build = typeof import('onnxruntime-web');

/** What is needed of a build of ONNX Runtime. */
export interface Runtime {
  Tensor: TensorConstructor;
  open: (bytes: Uint8Array, options: InferenceSession.SessionOptions) => Promise<InferenceSession>;
}

export function runtimeOf({
  Tensor,
  InferenceSession: sessions,
}: Pick<Build, 'Tensor' | 'InferenceSession'>): Runtime {
  return { Tensor, open: (bytes, options) => sessions.create(bytes, options) };
}

const UNSUPPORTED =
  /implementation for (\w+)\(|(\S+)\(-?\d+\) is not a registered|No Op registered for (\w+)/;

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
  return new UnloadableGraph(`${file} ${problem.replace(/\.?$/, '.')}`, { cause });
}

async function graphBytes(source: GraphSource, info: OnnxInfo): Promise<Uint8Array> {
  if (externalLocations(info).length === 0) return source.bytes;
  return withInlineData(source.bytes, (location) => {
    const data = source.data(location);
    if (!data)
      throw new Error(`${source.name} keeps its weights in ${location}. Drop that file together with it.`);
    return data;
  });
}

/** No two calls into the runtime may overlap: that freezes the worker. */
export async function openGraph(
  { Tensor, open }: Runtime,
  source: GraphSource,
  optionsFor: (info: OnnxInfo) => InferenceSession.SessionOptions,
): Promise<Graph> {
  const info = readOnnxInfo(source.bytes);
  const bytes = await graphBytes(source, info);
  const session = await open(bytes, optionsFor(info)).catch((cause: unknown) => {
    throw explainLoading(source.name, cause);
  });
  return {
    async run(inputs) {
      const feeds = Object.entries(inputs).map(
        ([name, { tensor }]) =>
          [name, tensor instanceof Tensor ? tensor : new Tensor(tensor.data, tensor.dims)] as const,
      );
      const outputs = await session.run(Object.fromEntries(feeds)).catch((cause: unknown) => {
        const shapes = feeds.map(([name, { dims }]) => `${name} ${dims.join('×')}`).join(', ');
        throw new Error(
          `${source.name} failed on ${shapes}. Check its inputs and size multiple. ${reasonOf(cause)}`,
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
