import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import h5wasm from 'h5wasm/node';
import pLimit from 'p-limit';
import { explainHdf5, fileOfLibrary, type Hdf5File } from '../formats/hdf5/contents';
import { hdf5Library } from '../formats/hdf5/library';
import { FileBlob } from './file-blob';
import { readAsset } from './site';

/** This build of the library reads the disk itself, so its filters and a zip's members have to lie there. */
const folder = mkdtempSync(join(tmpdir(), 'evlux-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));

const library = hdf5Library(h5wasm, {
  pluginFolder: folder,
  readPlugin: readAsset,
  async mount({ blob }) {
    if (blob instanceof FileBlob && blob.start === 0) return blob.path;
    writeFileSync(join(folder, 'member.h5'), new Uint8Array(await blob.arrayBuffer()));
    return join(folder, 'member.h5');
  },
});

const inTurn = pLimit(1);

export function openHdf5(blob: Blob): Promise<Hdf5File> {
  return fileOfLibrary(blob, (use) =>
    inTurn(use, library).catch((error: unknown) => Promise.reject(explainHdf5(error))),
  );
}
