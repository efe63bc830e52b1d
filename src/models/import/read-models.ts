import type { Task } from '../../contract/task';
import { classify } from '../../formats/folders/classify';
import { isLitter } from '../../formats/paths';
import { type SourceBlob, type SourceFile, sourceFile } from '../../formats/source-file';
import type { Model } from '../model';
import type { StoredModel } from '../stored-model';
import { readCheckpoint } from './checkpoint';
import { draftOf, type ModelDraft, type ModelForm, manifestOf } from './form';
import { collectGraphs, inspectGraph, readManifestJson } from './graphs';
import { findModelFiles } from './model-files';

/** `rest` holds the indices of the dropped files that may be a recording. */
export type Reading = { draft: ModelDraft } | { models: StoredModel[]; rest: number[] };

/** The models in a drop. A graph without a model.json needs the form. */
export async function readModels(
  blobs: SourceBlob[],
  form: ModelForm | undefined,
  architectures: Model[],
  task: Task,
): Promise<Reading> {
  const dropped = blobs.map(sourceFile);
  const { checkpoints, graphs, manifests } = await findModelFiles(dropped);
  const jsons = await Promise.all(
    manifests.map(async (file) => ({ path: file.path, json: await readManifestJson(file) })),
  );
  if (graphs.length > 0 && jsons.length === 0) {
    if (graphs.length > 1)
      throw new Error('Several ONNX files need a model.json that joins them. Otherwise drop one at a time.');
    const [{ path }] = graphs;
    const info = await inspectGraph(graphs[0], dropped);
    if (!form) return { draft: draftOf(path, info) };
    jsons.push({ path, json: manifestOf(form, path, info) });
  }
  const models: StoredModel[] = [];
  const used = new Set<SourceFile>([...checkpoints, ...graphs, ...manifests]);
  for (const { json, path } of jsons) {
    const collected = await collectGraphs(json, path, dropped);
    models.push(collected.stored);
    for (const file of collected.used) used.add(file);
  }
  // Beside its own export, a checkpoint is just where the weights came from.
  if (models.length === 0)
    for (const file of checkpoints) models.push(await readCheckpoint(file, architectures, task));
  const rest = [...dropped.keys()].filter((index) => !used.has(dropped[index]));
  if (models.length === 0) return { models, rest };
  // Logs and scripts lie beside models, and are no recording.
  const leftovers = await classify(
    rest.map((index) => dropped[index]).filter(({ path }) => !isLitter(path)),
    task,
  );
  return { models, rest: leftovers.some(({ role }) => role !== 'other') ? rest : [] };
}
