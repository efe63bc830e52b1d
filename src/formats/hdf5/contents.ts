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
