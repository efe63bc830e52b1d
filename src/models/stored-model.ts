import { assertKnownVersion } from '../contract/parse';
import { readBytes } from '../formats/source-file';
import { parseManifest } from './manifest';
import type { Model, ModelFiles } from './model';

interface Stored {
  /** Of this record. What one release stores, every later one must open. */
  formatVersion: 1;
  id: string;
  addedAt: number;
}

export interface StoredGraphs extends Stored {
  kind: 'graphs';
  /** Its model.json. */
  manifest: unknown;
  /** Graphs and external data, by the names that refer to them. */
  files: Record<string, Blob>;
}

/** Only weights are stored, so a later release's graphs for the architecture serve too. */
export interface StoredCheckpoint extends Stored {
  kind: 'checkpoint';
  architecture: string;
  fileName: string;
  repeat?: number;
  /** Float32, one tensor after another. */
  weights: Blob;
  byteRanges: Record<string, [number, number]>;
}

export type StoredModel = StoredGraphs | StoredCheckpoint;

function checkpointModel(
  { id, architecture: wanted, fileName, repeat, weights, byteRanges }: StoredCheckpoint,
  architectures: Model[],
): Model {
  const architecture = architectures.find(({ manifest }) => manifest.id === wanted);
  if (!architecture) throw new Error(`${fileName} is for ${wanted}, which this version does not have.`);
  const { manifest, files } = architecture;
  const description = `Your checkpoint ${fileName}, in the published ${manifest.name} architecture with its authors' event window and voxel rule.`;
  return {
    manifest: parseManifest({
      ...manifest,
      id,
      name: `${manifest.name} · ${fileName}`,
      provenance: { weights: 'user', description },
      stages: manifest.stages.map((stage) =>
        stage.repeat > 1 && repeat !== undefined ? { ...stage, repeat } : stage,
      ),
    }),
    files: {
      ...files,
      data: (key) => (Object.hasOwn(byteRanges, key) ? weights.slice(...byteRanges[key]) : undefined),
    },
  };
}

export function filesOf(blobs: StoredGraphs['files']): ModelFiles {
  const files = new Map(Object.entries(blobs));
  return {
    graph: (file) => readBytes(files.get(file) ?? new Blob()),
    data: (location) => files.get(location),
  };
}

export function modelOfStored(stored: StoredModel, architectures: Model[]): Model {
  assertKnownVersion(stored);
  if (stored.kind === 'checkpoint') return checkpointModel(stored, architectures);
  const manifest = parseManifest(stored.manifest);
  return {
    // Whatever a dropped model.json claims, these weights are not ours.
    manifest: { ...manifest, checkpoint: undefined, provenance: { ...manifest.provenance, weights: 'user' } },
    files: filesOf(stored.files),
  };
}

/** A user's model keeps out of the way of a built-in one with its id, as "see-net-yours". */
export function withFreeId(stored: StoredModel, isTaken: (id: string) => boolean): StoredModel {
  let { id } = stored;
  while (isTaken(id)) id += '-yours';
  if (id === stored.id) return stored;
  const isRenamed = stored.kind === 'graphs' && typeof stored.manifest === 'object';
  return isRenamed ? { ...stored, id, manifest: { ...(stored.manifest as object), id } } : { ...stored, id };
}
