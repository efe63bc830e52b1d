import { type Remote, wrap } from 'comlink';
import pLimit from 'p-limit';
import { messageOf } from '../../contract/task';
import { damaged } from '../bytes/damage';
import { NOT_LOADED } from '../errors';
import type { Hdf5File } from './contents';
import type { library } from './library';

type Library = Remote<typeof library>;

/** Any one call reads a few megabytes. One that takes this long is stuck in a damaged file. */
const PATIENCE_MS = 20_000;
const queue = pLimit(1);
let running: { worker: Worker; remote: Library; isLoaded?: boolean } | undefined;
let files = 0;

function explain(error: unknown): Error {
  const message = messageOf(error);
  if (message.includes('over the limit')) return new Error(message);
  if (message.includes('did not load')) return new Error(NOT_LOADED);
  const cause = /truncated file/.test(message) ? 'cut short, and HDF5 cannot open part of a file' : 'damaged';
  return damaged(error, `this HDF5 file is ${cause}. Copy or download it again`);
}

/** The C library can crash or loop on a damaged file, so it has a worker that can be replaced. */
function call<T>(use: (remote: Library) => Promise<T>): Promise<T> {
  return queue(async () => {
    if (!running) {
      const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      running = { worker, remote: wrap(worker) };
    }
    const own = running;
    const { worker, remote } = own;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stuck = new Promise<never>((_, reject) => {
      const fail = (): void => reject(new Error(own.isLoaded ? 'No answer' : NOT_LOADED));
      timer = setTimeout(fail, PATIENCE_MS);
      if (!own.isLoaded) worker.addEventListener('error', fail);
    });
    try {
      own.isLoaded ??= await Promise.race([remote.isLoaded(), stuck]);
      return await Promise.race([use(remote), stuck]);
    } catch (error) {
      worker.terminate();
      running = undefined;
      throw explain(error);
    } finally {
      clearTimeout(timer);
    }
  });
}

export async function openHdf5(blob: Blob): Promise<Hdf5File> {
  const source = { id: files++, blob };
  return {
    ...(await call((remote) => remote.describe(source))),
    read: (path, ranges = []) => call((remote) => remote.read(source, path, ranges)),
    attributesOf: (paths) => call((remote) => remote.attributes(source, paths)),
  };
}
