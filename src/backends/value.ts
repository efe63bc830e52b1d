import type { Tensor as RuntimeTensor } from 'onnxruntime-web';
import type { Task } from '../contract/task';

/** The runtime's own, or plain numbers on the CPU. */
export type Tensor = Pick<RuntimeTensor, 'type' | 'dims' | 'size' | 'data'>;

/** A tensor on either back end. Its one owner releases it. */
export interface Value {
  tensor: Tensor;
  release(): void;
}

export interface GraphSource {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
  /** On WebGPU, refuse it if any operator would run on the CPU. */
  gpuOnly: boolean;
  /** The same graph in half precision, which a GPU may try. */
  fp16?: (task: Task) => Promise<Uint8Array<ArrayBuffer>>;
  /** Its external data, by location. */
  data(location: string): Blob | undefined;
}

/** The runtime refused the graph itself, whatever it might be fed. */
export class UnloadableGraph extends Error {}

export type NamedValues = Record<string, Value>;

export interface Graph {
  /** Inputs stay with the caller, who also owns the outputs. */
  run(inputs: NamedValues): Promise<NamedValues>;
  release(): Promise<void>;
}

/** Of a value on the CPU. */
export function dataOf({ tensor: { data } }: Value): Float32Array {
  if (!(data instanceof Float32Array)) throw new Error("The model's output is not float32.");
  return data;
}

export function sizeOfDims(dims: readonly number[]): number {
  return dims.reduce((size, length) => size * length, 1);
}

export function mapValues<T>(values: NamedValues, change: (value: Value) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value)]));
}

export function releaseNamed(values: NamedValues): void {
  for (const value of Object.values(values)) value.release();
}

export function releaseAll(values: Map<string, Value>): void {
  for (const value of values.values()) value.release();
  values.clear();
}

export function bytesOfValues(values: Map<string, Value>): number {
  return [...values.values()].reduce((bytes, { tensor }) => bytes + 4 * tensor.size, 0);
}
