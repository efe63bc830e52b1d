import { CASE_EXTENSION } from '../contract/case';
import type { ModelForm, SourceBlob } from '../contract/messages';
import { isLitter } from '../formats/paths';
import { tidyPath } from '../formats/source-file';
import { type FileTree, MOST_FILES_HANDED_OVER, treeOfFiles } from '../formats/tree/tree';
import { filledForm } from '../models/import/form';
import { hasModelName } from '../models/import/names';
import { removeResults, takeAttachments } from './attachments';
import type { RemoteEngine } from './engine-worker';
import { takeCaseFiles } from './lab/pinning';
import { listModels } from './models';
import { incompleteDrop, load, loadInstead, open } from './opening';
import { client, renderer } from './services';
import { Asked, detach, updateSettings, useStore } from './store';

/** A drop of more files is a data set, and is not searched for models. */
export const MOST_FILES_OF_A_MODEL = 2000;
const FILES_THAT_IDENTIFY = 16;

function closeForm(): void {
  useStore.setState({ draft: undefined, draftFiles: undefined, error: undefined });
}

function openRecording(engine: RemoteEngine, files: SourceBlob[], signal: AbortSignal): Promise<void> {
  return open(engine, { source: { files, choices: {}, earlier: incompleteDrop() }, frame: 0 }, { signal });
}

async function select(
  engine: RemoteEngine,
  model: string,
  rest: SourceBlob[],
  signal: AbortSignal,
): Promise<void> {
  await listModels(engine);
  updateSettings({ model, recipe: {} });
  if (rest.length === 0) return;
  // The model is selected by now, so the panes have to follow it even if the rest fails.
  await openRecording(engine, rest, signal).catch((error: unknown) => {
    detach(renderer.refresh());
    throw error;
  });
}

/** Adds and selects the models in a drop, and opens the rest as a recording, unless `signal` calls that off. */
async function take(
  engine: RemoteEngine,
  dropped: SourceBlob[],
  signal: AbortSignal,
  form?: ModelForm,
): Promise<void> {
  const isCase = ({ path }: SourceBlob): boolean => path.toLowerCase().endsWith(CASE_EXTENSION);
  const others = dropped.filter((file) => !isCase(file));
  // A case that was saved into a data set's folder is not what a drop of that folder means.
  if (dropped.some(isCase) && others.every(({ path }) => isLitter(path)))
    return takeCaseFiles(engine, dropped.filter(isCase), signal);
  const files = await takeAttachments(engine, { files: others });
  if (files.length === 0 && others.length > 0) return closeForm();
  const result = files.length <= MOST_FILES_OF_A_MODEL ? await engine.addModels(files, form) : undefined;
  if (result && 'draft' in result) {
    useStore.setState({ draft: result.draft, draftFiles: files });
    throw new Asked(`${result.draft.file} needs its form filled in, or a model.json dropped with it.`);
  }
  closeForm();
  if (result?.added === undefined) return openRecording(engine, files, signal);
  return select(
    engine,
    result.added,
    result.rest.map((index) => files[index]),
    signal,
  );
}

/** `paths` are some of its files. */
export function openTree(tree: FileTree, paths: string[]): Promise<void> {
  const some = paths.filter((_, index) => index % Math.ceil(paths.length / FILES_THAT_IDENTIFY) === 0);
  return loadInstead(async (engine, signal) => {
    closeForm();
    const files = await Promise.all(some.map(async (path) => ({ path, blob: await tree.open(path) })));
    if ((await takeAttachments(engine, { files, tree })).length > 0)
      await open(engine, { source: { files, choices: {} }, tree, frame: 0 }, { signal });
  });
}

/** For a drop that was taken for results, and was not meant so. */
export async function openResultsAsRecording(id: string): Promise<void> {
  const { files, tree } = (await removeResults(id)) ?? {};
  if (files)
    await loadInstead((engine, signal) =>
      open(engine, { source: { files, choices: {} }, tree, frame: 0 }, { signal }),
    );
}

/** A model is meant for the recording that is still being opened. Anything else takes that recording's place. */
export function openFiles(files: SourceBlob[]): Promise<void> {
  if (files.length > MOST_FILES_HANDED_OVER)
    return openTree(
      treeOfFiles(files),
      files.map(({ path }) => tidyPath(path)),
    );
  const isModel = files.length <= MOST_FILES_OF_A_MODEL && files.some(({ path }) => hasModelName(path));
  return (isModel ? load : loadInstead)((engine, signal) => take(engine, files, signal));
}

/** As a drop, with the form filled in from the graph and then from `changes`. */
export function addModel(files: SourceBlob[], changes: Partial<ModelForm>): Promise<void> {
  return load(async (engine, signal) => {
    const first = await engine.addModels(files, undefined);
    if ('draft' in first) return take(engine, files, signal, filledForm(first.draft, changes));
    if (first.added === undefined) throw new Error('There is no ONNX graph or checkpoint among these files.');
    return select(
      engine,
      first.added,
      first.rest.map((index) => files[index]),
      signal,
    );
  });
}

export function submitForm(form: ModelForm): Promise<void> {
  return load((engine, signal) => {
    useStore.setState({ isTestingDraft: true });
    return take(engine, useStore.getState().draftFiles ?? [], signal, form).finally(() =>
      useStore.setState({ isTestingDraft: false }),
    );
  });
}

/** Also stops the model's smoke test, if that is under way. */
export function dismissForm(): void {
  if (useStore.getState().isTestingDraft) client.cancel();
  closeForm();
}
