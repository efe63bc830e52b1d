import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';

/** The app's build, which lies beside the command's. */
export const SITE = fileURLToPath(import.meta.url.replace(/(.*)\/dist-cli\/.*/, '$1/dist'));

/** `url` is what an import with `?url` gave. */
export function assetUrl(url: string): URL {
  return pathToFileURL(join(SITE, url));
}

export async function readAsset(url: string): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await readFile(assetUrl(url)));
}
