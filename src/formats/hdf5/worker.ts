import { expose } from 'comlink';
import h5wasm from 'h5wasm';
import { hdf5Library } from './library';

const MOUNT = '/mounted';
/** Less than the connection waits for an answer. */
const DOWNLOAD_WITHIN_MS = 15_000;

let isMounted = false;

const library = hdf5Library(h5wasm, {
  pluginFolder: '/plugins',
  async readPlugin(url) {
    const plugin = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_WITHIN_MS) })
      .then((response) => (response.ok ? response.arrayBuffer() : undefined))
      .catch(console.warn);
    if (!plugin) throw new Error(`${url} did not load`);
    return new Uint8Array(plugin);
  },
  /** The library reads slices of the blob as it needs them. */
  async mount({ id, blob }) {
    const { FS } = await h5wasm.ready;
    if (isMounted) FS.unmount(MOUNT);
    else FS.mkdir(MOUNT);
    FS.mount(FS.filesystems.WORKERFS, { blobs: [{ name: String(id), data: blob }] }, MOUNT);
    isMounted = true;
    return `${MOUNT}/${id}`;
  },
});

expose(library);
