import type { Task } from '../contract/task';
import type { Manifest } from './manifest';

/** Where a model's graphs and weights come from. Sessions are kept for as long as this lives. */
export interface ModelFiles {
  graph(file: string, task: Task): Promise<Uint8Array<ArrayBuffer>>;
  /** A graph's external data, by its location. */
  data(location: string): Blob | undefined;
}

export interface Model {
  manifest: Manifest;
  files: ModelFiles;
}
