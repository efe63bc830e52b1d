import type { Backend } from '../backends/backend';
import { BUNDLED } from '../backends/bundled';
import { counted } from '../contract/counts';
import { Engine } from '../engine/engine';
import { decodeImage } from '../formats/image/decode';
import { readBytes } from '../formats/source-file';
import { readEvents, readRows } from '../formats/table/stored-rows';
import { bundledModel } from '../models/bundled';
import type { RuntimeOptions } from './options';
import { nodeBackend } from './runtime';
import { readAsset } from './site';
import { say } from './terminal';

const nothing = (): Promise<void> => Promise.resolve();

export function engineOn(backend: Backend): Engine {
  return new Engine({
    backend,
    models: BUNDLED.map((folder) => bundledModel(folder, readAsset)),
    storage: { list: () => Promise.resolve([]), put: nothing, delete: nothing },
    readers: {
      decodeImage: async (blob, page) => decodeImage((await import('./images')).NODE_CODECS, blob, page),
      readBytes,
      readRows,
      readEvents,
      openHdf5: async (blob) => (await import('./hdf5')).openHdf5(blob),
    },
  });
}

export async function startEngine(options: RuntimeOptions): Promise<Engine> {
  const backend = await nodeBackend(options);
  say(`Running on ${backend.detail}, with ${counted(options.threads, 'thread')}.`);
  return engineOn(backend);
}
