import { latin1 } from '../../formats/bytes/text';
import { reading } from '../../formats/errors';
import { hasImageName, isLitter } from '../../formats/paths';
import type { SourceFile } from '../../formats/source-file';
import { CHECKPOINT_NAME, GRAPH_NAME } from './names';

/** In a larger drop with frames, .pt and .onnx files belong to the data set. */
const MOST_FILES_BESIDE_FRAMES = 32;

/** Data sets keep tensors in PyTorch's format too. */
const TENSOR_NAME = /(event|voxel)[^/]*\.pt$/i;
const HEAD_BYTES = 512;

const CHECKPOINT_SIGNATURES = {
  torch: /^PK\x03\x04.{26}[^/\0]*\/data\.pkl/s,
  safetensors: /^.{4}\0{4}\{\s*"/s,
  legacy: /^\x80.\x8a\x0a\x6c\xfc\x9c\x46/s,
};

export interface ModelFileSet {
  checkpoints: SourceFile[];
  graphs: SourceFile[];
  manifests: SourceFile[];
}

function headOf(file: SourceFile): Promise<string> {
  return reading(file.path, async () => latin1(await file.head(HEAD_BYTES)));
}

export async function checkpointKind(file: SourceFile): Promise<string | undefined> {
  const head = await headOf(file);
  const kind = Object.entries(CHECKPOINT_SIGNATURES).find(([, signature]) => signature.test(head))?.[0];
  return kind ?? (CHECKPOINT_NAME.test(file.path) && head.startsWith('PK') ? 'torch' : undefined);
}

/** The files of a drop that make a model. Empty files and LFS pointers are left to the usual refusals. */
export async function findModelFiles(dropped: SourceFile[]): Promise<ModelFileSet> {
  const found: ModelFileSet = { checkpoints: [], graphs: [], manifests: [] };
  const files = dropped.filter(({ path }) => !isLitter(path));
  const isSmall = files.length <= MOST_FILES_BESIDE_FRAMES;
  const hasFrames = files.some(({ path }) => hasImageName(path));
  if (!isSmall && hasFrames) return found;
  const hasGraphs = files.some(({ path }) => GRAPH_NAME.test(path));
  for (const file of files.filter(({ path }) => isSmall || /\.(onnx|json)$/i.test(path))) {
    const { path } = file;
    const head = await headOf(file);
    if (head === '' || head.startsWith('version https://git-lfs') || (hasFrames && TENSOR_NAME.test(path)))
      continue;
    const isManifest =
      (/\.json$/i.test(path) && head.includes('"formatVersion"')) ||
      (hasGraphs && /(^|\/)model\.json$/i.test(path));
    if (GRAPH_NAME.test(path)) found.graphs.push(file);
    else if (isManifest) found.manifests.push(file);
    else if (CHECKPOINT_NAME.test(path) || (await checkpointKind(file))) found.checkpoints.push(file);
  }
  return found;
}
