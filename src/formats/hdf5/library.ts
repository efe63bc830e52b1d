import type h5wasm from 'h5wasm';
import type { Dataset, Entity, Group, File as H5File, OutputData } from 'h5wasm';
import bloscUrl from 'h5wasm-plugins/plugins/libH5Zblosc.so?url';
import bitshuffleUrl from 'h5wasm-plugins/plugins/libH5Zbshuf.so?url';
import lz4Url from 'h5wasm-plugins/plugins/libH5Zlz4.so?url';
import lzfUrl from 'h5wasm-plugins/plugins/libH5Zlzf.so?url';
import zstdUrl from 'h5wasm-plugins/plugins/libH5Zzstd.so?url';
import { assertBlockFits } from '../limits';
import type { DatasetInfo, FileInfo, Hdf5Library, Hdf5Source } from './contents';

const PLUGINS: Record<number, string | undefined> = {
  32000: lzfUrl,
  32001: bloscUrl,
  32004: lz4Url,
  32008: bitshuffleUrl,
  32015: zstdUrl,
};
const DEEPEST_GROUP = 4;
const MOST_DATASETS = 200_000;
/** A larger group is a list of frames, and only its first member is described. */
const LARGEST_DESCRIBED_GROUP = 64;

/** How the library's build for a browser, or for Node, gets at files. */
interface Host {
  pluginFolder: string;
  readPlugin(url: string): Promise<Uint8Array>;
  /** Gives the path at which the library finds it, until the next call. */
  mount(source: Hdf5Source): Promise<string>;
}

// By their fields, since each build has its own classes.
const typeOf = (entity: Entity | null): unknown => entity && 'type' in entity && entity.type;
const isDataset = (entity: Entity | null): entity is Dataset => typeOf(entity) === 'Dataset';
const isGroup = (entity: Entity | null): entity is Group => typeOf(entity) === 'Group';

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
    if (isDataset(member)) info.datasets.push(describeDataset(member));
    else if (isGroup(member) && depth < DEEPEST_GROUP) describeGroup(member, depth + 1, info);
  }
}

function datasetAt(file: H5File, path: string): Dataset {
  const dataset = file.get(path);
  if (!isDataset(dataset)) throw new Error(`${path} is not a data set`);
  return dataset;
}

function toNumbers(data: OutputData | null): Float64Array<ArrayBuffer> {
  if (data instanceof BigInt64Array || data instanceof BigUint64Array) {
    return new Float64Array(data.length).map((_, i) => Number(data[i]));
  }
  if (ArrayBuffer.isView(data)) return new Float64Array(data);
  return Float64Array.from(Array.isArray(data) ? (data as unknown[]).flat() : [data], Number);
}

/** One file is open at a time. */
export function hdf5Library(build: Pick<typeof h5wasm, 'ready' | 'File'>, host: Host): Hdf5Library {
  const loadedPlugins = new Set<number>();
  let opened: { id: number; file: H5File } | undefined;
  const ready = build.ready.then((module) => {
    module.activate_throwing_error_handler();
    if (!module.FS.analyzePath(host.pluginFolder, false).exists) module.FS.mkdir(host.pluginFolder);
    module.insert_plugin_search_path(host.pluginFolder, 0);
    return module;
  });

  async function fileOf(source: Hdf5Source): Promise<H5File> {
    if (opened?.id === source.id) return opened.file;
    await ready;
    opened?.file.close();
    opened = undefined;
    opened = { id: source.id, file: new build.File(await host.mount(source), 'r') };
    return opened.file;
  }

  async function loadPlugins({ filters }: Dataset): Promise<void> {
    for (const { id } of filters) {
      const url = PLUGINS[id];
      if (!url || loadedPlugins.has(id)) continue;
      (await ready).FS.writeFile(`${host.pluginFolder}/lib${id}.so`, await host.readPlugin(url));
      loadedPlugins.add(id);
    }
  }

  return {
    isLoaded: () => ready.then(() => true),

    async describe(source) {
      const file = await fileOf(source);
      const info: FileInfo = { attributes: attributesOf(file), datasets: [], groups: {} };
      describeGroup(file, 0, info);
      return info;
    },

    async attributes(source, paths) {
      const file = await fileOf(source);
      return paths.map((path) => attributesOf(datasetAt(file, path)));
    },

    async read(source, path, ranges) {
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
}
