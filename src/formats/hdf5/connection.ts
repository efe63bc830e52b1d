import { type Remote, wrap } from 'comlink';
import pLimit from 'p-limit';
import { NOT_LOADED } from '../errors';
import { explainHdf5, fileOfLibrary, type Hdf5File, type Hdf5Library } from './contents';

type Library = Remote<Hdf5Library>;

/** Any one call reads a few megabytes. One that takes this long is stuck in a damaged file. */
const PATIENCE_MS = 20_000;
const queue = pLimit(1);
let running: { worker: Worker; remote: Library; isLoaded?: boolean } | undefined;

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
      throw explainHdf5(error);
    } finally {
      clearTimeout(timer);
    }
  });
}

export function openHdf5(blob: Blob): Promise<Hdf5File> {
  return fileOfLibrary(blob, call);
}
