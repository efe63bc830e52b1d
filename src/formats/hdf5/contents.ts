import { messageOf } from '../../contract/task';
import { damaged } from '../bytes/damage';
import { NOT_LOADED } from '../errors';

export interface Hdf5Source {
  /** A blob loses its identity on the way to the worker. */
  id: number;
  blob: Blob;
}

export interface DatasetInfo {
  path: string;
  shape: number[];
  valueBytes: number;
  isFloat: boolean;
  /** The fields of a compound type. */
  members?: string[];
  filters: number[];
  attributes: Record<string, unknown>;
}

export interface FileInfo {
  attributes: Record<string, unknown>;
  datasets: DatasetInfo[];
  /** Each group's member names, by its path. */
  groups: Record<string, string[] | undefined>;
}

export interface Hdf5File extends FileInfo {
  read(path: string, ranges?: [number, number][]): Promise<Float64Array<ArrayBuffer>>;
  attributesOf(paths: string[]): Promise<Record<string, unknown>[]>;
}

export function findDataset({ datasets }: FileInfo, path: string): DatasetInfo | undefined {
  return datasets.find((dataset) => dataset.path === path);
}

export interface Hdf5Library {
  isLoaded(): Promise<boolean>;
  describe(source: Hdf5Source): Promise<FileInfo>;
  attributes(source: Hdf5Source, paths: string[]): Promise<Record<string, unknown>[]>;
  /** Row by row, with a compound's members side by side. `ranges` limits the first axes. */
  read(source: Hdf5Source, path: string, ranges: [number, number][]): Promise<Float64Array<ArrayBuffer>>;
}

/** Lends the library, wherever it runs, to one use at a time. */
export type Hdf5Call = <T>(use: (library: Hdf5Library) => Promise<T>) => Promise<T>;

let files = 0;

export async function fileOfLibrary(blob: Blob, call: Hdf5Call): Promise<Hdf5File> {
  const source = { id: files++, blob };
  return {
    ...(await call((library) => library.describe(source))),
    read: (path, ranges = []) => call((library) => library.read(source, path, ranges)),
    attributesOf: (paths) => call((library) => library.attributes(source, paths)),
  };
}

export function explainHdf5(error: unknown): Error {
  const message = messageOf(error);
  if (message.includes('over the limit')) return new Error(message);
  if (message.includes('did not load')) return new Error(NOT_LOADED);
  const cause = /truncated file/.test(message) ? 'cut short, and HDF5 cannot open part of a file' : 'damaged';
  return damaged(error, `this HDF5 file is ${cause}. Copy or download it again`);
}
