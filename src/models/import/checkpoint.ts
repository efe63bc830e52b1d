import type { Task } from '../../contract/task';
import { reading } from '../../formats/errors';
import { nameOf } from '../../formats/paths';
import type { SourceFile } from '../../formats/source-file';
import { hash } from '../../imaging/random';
import { recognise } from '../checkpoints/recognise';
import { readSafetensors } from '../checkpoints/safetensors';
import type { StateDict } from '../checkpoints/tensors';
import { readLegacyTorchFile, readTorchFile } from '../checkpoints/torch-file';
import type { Model } from '../model';
import type { StoredCheckpoint } from '../stored-model';
import { checkpointKind } from './model-files';

export async function readStateDict(file: SourceFile): Promise<StateDict> {
  const kind = await checkpointKind(file);
  if (kind === 'torch') return readTorchFile(await file.open());
  if (kind === 'safetensors') return readSafetensors(await file.open());
  if (kind === 'legacy') return readLegacyTorchFile(await file.open());
  throw new Error(
    'it is neither a PyTorch zip nor safetensors. It may be damaged, or a download page saved in its place',
  );
}

export function readCheckpoint(
  file: SourceFile,
  architectures: Model[],
  task: Task,
): Promise<StoredCheckpoint> {
  return reading(file.path, async () => {
    const { architecture, weights } = await recognise(await readStateDict(file), architectures, task);
    const parts: Float32Array<ArrayBuffer>[] = [];
    const byteRanges: StoredCheckpoint['byteRanges'] = {};
    let end = 0;
    // Checkpoints tend to share one file name, so the weights give the id.
    let fingerprint = 0;
    for (const [key, tensor] of [...weights].sort(([a], [b]) => (a < b ? -1 : 1))) {
      await task.step('Reading weights', parts.length / weights.size);
      const values = await tensor.read();
      if (!values.every((value) => Number.isFinite(value)))
        throw new Error(`${key} holds NaN or infinite weights`);
      for (const bits of new Uint32Array(values.buffer)) fingerprint = hash(fingerprint ^ bits);
      parts.push(values);
      byteRanges[key] = [end, end + values.byteLength];
      end += values.byteLength;
    }
    return {
      formatVersion: 1,
      kind: 'checkpoint',
      id: `${architecture.manifest.id}-${fingerprint.toString(16).padStart(8, '0')}`,
      addedAt: Date.now(),
      architecture: architecture.manifest.id,
      fileName: nameOf(file.path),
      weights: new Blob(parts),
      byteRanges,
    };
  });
}
