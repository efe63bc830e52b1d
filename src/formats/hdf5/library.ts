import h5wasm, { Dataset, Group, type File as H5File, type OutputData } from 'h5wasm';
import bloscUrl from 'h5wasm-plugins/plugins/libH5Zblosc.so?url';
import bitshuffleUrl from 'h5wasm-plugins/plugins/libH5Zbshuf.so?url';
import lz4Url from 'h5wasm-plugins/plugins/libH5Zlz4.so?url';
import lzfUrl from 'h5wasm-plugins/plugins/libH5Zlzf.so?url';
import zstdUrl from 'h5wasm-plugins/plugins/libH5Zzstd.so?url';
import { assertBlockFits } from '../limits';
import type { DatasetInfo, FileInfo, Hdf5Source } from './contents';

const PLUGINS: Record<number, string | undefined> = {
  32000: lzfUrl,
  32001: bloscUrl,
  32004: lz4Url,
  32008: bitshuffleUrl,
  32015: zstdUrl,
};
const PLUGIN_FOLDER = '/plugins';
const MOUNT = '/mounted';
/** Less than the connection waits for an answer. */
const DOWNLOAD_WITHIN_MS = 15_000;
const DEEPEST_GROUP = 4;
const MOST_DATASETS = 200_000;
/** A larger group is a list of frames, and only its first member is described. */
const LARGEST_DESCRIBED_GROUP = 64;

const loadedPlugins = new Set<number>();
let mounted: { id: number; file: H5File } | undefined;

const ready = h5wasm.ready.then((module) => {
  module.activate_throwing_error_handler();
  module.FS.mkdir(PLUGIN_FOLDER);
  module.FS.mkdir(MOUNT);
  module.insert_plugin_search_path(PLUGIN_FOLDER, 0);
  return module;
});

/** The library reads slices of the blob as it needs them. One file is open at a time. */
async function fileOf({ id, blob }: Hdf5Source): Promise<H5File> {
  if (mounted?.id === id) return mounted.file;
  const { FS } = await ready;
  if (mounted) {
    mounted.file.close();
    FS.unmount(MOUNT);
  }
  FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: String(id), data: blob }] }, MOUNT);
  mounted = { id, file: new h5wasm.File(`${MOUNT}/${id}`, 'r') };
  return mounted.file;
}

function attributesOf({ attrs }: Group | Dataset): Record<string, unknown> {
  const small = Object.entries(attrs).filter(([, { metadata }]) => metadata.total_size <= 4);
  return Object.fromEntries(small.map(([name, attribute]) => [name, attribute.json_value]));
}

function describeDataset(dataset: Dataset): DatasetInfo {
  const { shape, size, type, compound_type: compound } = dataset.metadata;
  return {
    path: dataset.path,
    shape: shape ?? [],
    valueBytes: size,
    isFloat: type === 1,
    members: compound?.members.map(({ name }) => name),
    filters: dataset.filters.map(({ id }) => id),
    attributes: attributesOf(dataset),
  };
}

function describeGroup(group: Group, depth: number, info: FileInfo): void {
  const names = group.keys();
  info.groups[group.path] = names;
  for (const name of names.length > LARGEST_DESCRIBED_GROUP && depth > 0 ? names.slice(0, 1) : names) {
    const member = info.datasets.length < MOST_DATASETS ? group.get(name) : null;
    if (member instanceof Dataset) info.datasets.push(describeDataset(member));
    else if (member instanceof Group && depth < DEEPEST_GROUP) describeGroup(member, depth + 1, info);
  }
}

function datasetAt(file: H5File, path: string): Dataset {
  const dataset = file.get(path);
  if (!(dataset instanceof Dataset)) throw new Error(`${path} is not a data set`);
  return dataset;
}

async function loadPlugins({ filters }: Dataset): Promise<void> {
  for (const { id } of filters) {
    const url = PLUGINS[id];
    if (!url || loadedPlugins.has(id)) continue;
    const plugin = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_WITHIN_MS) })
      .then((response) => (response.ok ? response.arrayBuffer() : undefined))
      .catch(console.warn);
    if (!plugin) throw new Error(`${url} did not load`);
    (await ready).FS.writeFile(`${PLUGIN_FOLDER}/lib${id}.so`, new Uint8Array(plugin));
    loadedPlugins.add(id);
  }
}

function toNumbers(data: OutputData | null): Float64Array<ArrayBuffer> {
  if (data instanceof BigInt64Array || data instanceof BigUint64Array) {
    return new Float64Array(data.length).map((_, i) => Number(data[i]));
  }
  if (ArrayBuffer.isView(data)) return new Float64Array(data);
  return Float64Array.from(Array.isArray(data) ? (data as unknown[]).flat() : [data], Number);
}

/** What the HDF5 worker offers. */
export const library = {
  isLoaded: (): Promise<boolean> => ready.then(() => true),

  async describe(source: Hdf5Source): Promise<FileInfo> {
    const file = await fileOf(source);
    const info: FileInfo = { attributes: attributesOf(file), datasets: [], groups: {} };
    describeGroup(file, 0, info);
    return info;
  },

  async attributes(source: Hdf5Source, paths: string[]): Promise<Record<string, unknown>[]> {
    const file = await fileOf(source);
    return paths.map((path) => attributesOf(datasetAt(file, path)));
  },

  /** Row by row, with a compound's members side by side. `ranges` limits the first axes. */
  async read(
    source: Hdf5Source,
    path: string,
    ranges: [number, number][],
  ): Promise<Float64Array<ArrayBuffer>> {
    const dataset = datasetAt(await fileOf(source), path);
    const { shape, chunks, size } = dataset.metadata;
    const lengths = (shape ?? []).map((length, axis) =>
      ranges[axis] ? ranges[axis][1] - ranges[axis][0] : length,
    );
    assertBlockFits(lengths.reduce((bytes, length) => bytes * length, Math.max(size, 8)));
    assertBlockFits((chunks ?? []).reduce((bytes, length) => bytes * length, size));
    await loadPlugins(dataset);
    return toNumbers(ranges.length > 0 ? dataset.slice(ranges) : dataset.value);
  },
};
