import { externalLocations, type OnnxInfo, readOnnxInfo } from '../../backends/onnx/info';
import { reading } from '../../formats/errors';
import { assertBlockFits } from '../../formats/limits';
import { folderOf, nameOf } from '../../formats/paths';
import { readBytes, type SourceFile, textOf } from '../../formats/source-file';
import { parseManifest, stepsOf } from '../manifest';
import type { ModelFiles } from '../model';
import { filesOf, type StoredGraphs } from '../stored-model';

async function bytesOf(file: SourceFile): Promise<Uint8Array<ArrayBuffer>> {
  assertBlockFits(file.size);
  return readBytes(await file.open());
}

/** In the referring file's own folder; or anywhere, if only one file has the name. */
function findFile(dropped: SourceFile[], name: string, referrer: string): SourceFile {
  const alike = dropped.filter(({ path }) => nameOf(path).toLowerCase() === nameOf(name).toLowerCase());
  const beside = [folderOf(referrer), name].filter(Boolean).join('/').toLowerCase();
  const file = alike.length === 1 ? alike[0] : alike.find(({ path }) => path.toLowerCase() === beside);
  if (!file) throw new Error(`${referrer} needs ${name}. Drop that file together with it.`);
  return file;
}

/** Also makes sure that the graph's external data came with it. */
export async function inspectGraph(file: SourceFile, dropped: SourceFile[]): Promise<OnnxInfo> {
  const info = await reading(file.path, async () => readOnnxInfo(await bytesOf(file)));
  for (const location of externalLocations(info)) findFile(dropped, location, file.path);
  return info;
}

/** A lone graph and its external data, to try before it is added. */
export async function filesOfGraph(
  file: SourceFile,
  info: OnnxInfo,
  dropped: SourceFile[],
): Promise<ModelFiles> {
  const blobs: [string, Blob][] = [[nameOf(file.path), await file.open()]];
  for (const location of externalLocations(info))
    blobs.push([location, await findFile(dropped, location, file.path).open()]);
  return filesOf(Object.fromEntries(blobs));
}

export function readManifestJson(file: SourceFile): Promise<unknown> {
  return reading(file.path, async (): Promise<unknown> => JSON.parse(await textOf(file)));
}

/** Copies all that the manifest needs out of the drop, and says which files that took. */
export async function collectGraphs(
  json: unknown,
  path: string,
  dropped: SourceFile[],
): Promise<{ stored: StoredGraphs; used: SourceFile[] }> {
  const manifest = parseManifest(json);
  const needed = new Map<string, SourceFile>();
  for (const { graph, fp16Graph, weights } of stepsOf(manifest)) {
    if (fp16Graph !== undefined) needed.set(fp16Graph, findFile(dropped, fp16Graph, path));
    const file = findFile(dropped, graph, path);
    needed.set(graph, file);
    for (const location of externalLocations(await inspectGraph(file, dropped))) {
      needed.set(weights + location, findFile(dropped, weights + location, file.path));
    }
  }
  const copies: [string, Blob][] = [];
  for (const [name, file] of needed)
    copies.push([name, new Blob([await reading(file.path, () => bytesOf(file))])]);
  return {
    stored: {
      formatVersion: 1,
      kind: 'graphs',
      id: manifest.id,
      addedAt: Date.now(),
      manifest: json,
      files: Object.fromEntries(copies),
    },
    used: [...needed.values()],
  };
}
