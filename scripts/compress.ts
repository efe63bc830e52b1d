import { readdir, readFile, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { brotliCompress, constants } from 'node:zlib';
import type { Plugin } from 'vite';

/** Higher settings take many times as long, for a few percent. */
const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 };

/** Writes a .br file beside each script and runtime, which the command's server sends in its place. */
export function compress(): Plugin {
  return {
    name: 'compress',
    apply: 'build',
    async writeBundle({ dir = 'dist' }) {
      const paths = (await readdir(dir, { recursive: true })).filter((path) =>
        /^(assets|models)\W.*\.(js|css|wasm|so)$/.test(path),
      );
      await Promise.all(
        paths.map(async (path) =>
          writeFile(
            `${dir}/${path}.br`,
            await promisify(brotliCompress)(await readFile(`${dir}/${path}`), { params }),
          ),
        ),
      );
    },
  };
}
