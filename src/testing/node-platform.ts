import { readFileSync } from 'node:fs';
import { init as loadPngDecoder } from '@jsquash/png/decode.js';
import { BUNDLED } from '../backends/bundled';
import { runtimeOf } from '../backends/runtime';
import { BROWSER_CODECS } from '../formats/image/browser-codecs';
import { decodeImage } from '../formats/image/decode';
import { readBytes } from '../formats/source-file';
import { readEvents, readRows } from '../formats/table/stored-rows';
import { bundledModel } from '../models/bundled';

const RUNTIME = 'node_modules/onnxruntime-web/dist/ort-wasm-simd-threaded';

// Node cannot fetch a file.
void loadPngDecoder(readFileSync('node_modules/@jsquash/png/codec/pkg/squoosh_png_bg.wasm'));

export const NODE_READERS = {
  decodeImage: (blob, page) => decodeImage(BROWSER_CODECS, blob, page),
  readBytes,
  readRows,
  readEvents,
  openHdf5: () => Promise.reject(new Error('HDF5 files are read only in the browser')),
};

export function bundledModels() {
  return BUNDLED.map((folder) =>
    bundledModel(folder, async (url) => new Uint8Array(readFileSync(`.${url}`))),
  );
}

export function memoryRecords(initial = []) {
  const records = new Map(initial.map((record) => [record.id, record]));
  return {
    list: async () => [...records.values()],
    async put(record, replacing) {
      records.delete(replacing);
      records.set(record.id, record);
    },
    delete: async (id) => void records.delete(id),
  };
}

/** The app's own CPU back end and models, with storage that lasts as long as the object. */
export async function nodePlatform(stored = []) {
  const [build, { cpuBackend }] = await Promise.all([
    import('onnxruntime-web/wasm'),
    import('../backends/cpu'),
  ]);
  const { env } = build;
  env.logLevel = 'error';
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = readFileSync(`${RUNTIME}.wasm`);
  env.wasm.wasmPaths = { mjs: new URL(`../../${RUNTIME}.mjs`, import.meta.url) };
  return {
    backend: cpuBackend('Node', 1, runtimeOf(build)),
    models: bundledModels(),
    storage: memoryRecords(stored),
    readers: NODE_READERS,
  };
}
