import type { Task } from '../contract/task';
import type { ResultSet } from '../formats/results/result-set';
import type { Size } from '../imaging/frame';
import type { Manifest } from './manifest';

/** Where a model's graphs and weights come from. Sessions are kept for as long as this lives. */
export interface ModelFiles {
  graph(file: string, task: Task): Promise<Uint8Array<ArrayBuffer>>;
  /** A graph's external data, by its location. */
  data(location: string): Blob | undefined;
  /** The addresses of the graphs that it needs from the network. */
  downloads?: string[];
}

export type ModelGroup = 'ours' | 'baseline' | 'compact' | 'user' | 'results';

/** A built-in model's about.json. */
export interface About {
  group: ModelGroup;
  sentence: string;
  /** From the inputs to the picture: columns of boxes, each of which feeds the next column. */
  diagram: string[][];
}

export interface Model {
  manifest: Manifest;
  files: ModelFiles;
  about?: About;
  /** Saved pictures, which take the place of its stages. */
  results?: ResultSet;
}

/** What a model gave for a frame that was padded to `size`. */
export interface Tried {
  size: Size;
  values: Map<string, { dims: readonly number[]; data: Float32Array }>;
}

/** What the library needs of whoever runs its models. */
export interface ModelRunner {
  /** Throws if the model does not work. */
  test(model: Model, task: Task): Promise<void>;
  /** On noise of a size that shows up too small a size multiple, or on the user's own frame. */
  try(model: Model, on: 'noise' | 'frame', task: Task): Promise<Tried>;
  close(model: Model): Promise<void>;
}
