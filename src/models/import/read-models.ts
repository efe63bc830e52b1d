import type { OnnxInfo } from '../../backends/onnx/info';
import type { Task } from '../../contract/task';
import { classify } from '../../formats/folders/classify';
import { isLitter } from '../../formats/paths';
import { type SourceBlob, type SourceFile, sourceFile } from '../../formats/source-file';
import type { Model, ModelRunner } from '../model';
import type { StoredModel } from '../stored-model';
import { readCheckpoint } from './checkpoint';
import { draftOf } from './draft';
import type { ModelDraft, ModelForm } from './form';
import { assertSoundForm } from './form-faults';
import { idOf, manifestOf } from './form-manifest';
import { collectGraphs, filesOfGraph, inspectGraph, readManifestJson } from './graphs';
import { findModelFiles } from './model-files';
import { tryDraft } from './trial';

/** `rest` holds the indices of the dropped files that may be a recording. */
export type Reading = { draft: ModelDraft } | { models: StoredModel[]; rest: number[] };

/** What reading needs of the library. */
interface Host {
  architectures: Model[];
  runner: ModelRunner;
  isTaken(id: string): boolean;
}

/** A graph that is added again, as with another voxel rule, gets a number after its name. */
async function draftFor(
  file: SourceFile,
  info: OnnxInfo,
  dropped: SourceFile[],
  host: Host,
  task: Task,
): Promise<ModelDraft> {
  const draft = draftOf(file.path, info);
  const { name } = draft.form;
  for (let copy = 2; host.isTaken(idOf(draft.form.name, file.path)); copy++)
    draft.form.name = `${name} ${copy}`;
  const files = await filesOfGraph(file, info, dropped);
  return tryDraft(
    draft,
    { runner: host.runner, files, manifestOf: (form) => manifestOf(form, file.path, info) },
    task,
  );
}

/** The models in a drop. A graph without a model.json needs the form. */
export async function readModels(
  blobs: SourceBlob[],
  form: ModelForm | undefined,
  host: Host,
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
    if (!form) return { draft: await draftFor(graphs[0], info, dropped, host, task) };
    const json = manifestOf(form, path, info);
    assertSoundForm(json);
    jsons.push({ path, json });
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
    for (const file of checkpoints) models.push(await readCheckpoint(file, host.architectures, task));
  const rest = [...dropped.keys()].filter((index) => !used.has(dropped[index]));
  if (models.length === 0) return { models, rest };
  // Logs and scripts lie beside models, and are no recording.
  const leftovers = await classify(
    rest.map((index) => dropped[index]).filter(({ path }) => !isLitter(path)),
    task,
  );
  return { models, rest: leftovers.some(({ role }) => role !== 'other') ? rest : [] };
}
