import { CASE_EXTENSION } from '../contract/case';
import type { ModelForm, SourceBlob } from '../contract/messages';
import { isLitter } from '../formats/paths';
import { hasModelName } from '../models/import/names';
import type { RemoteEngine } from './engine-worker';
import { takeCaseFiles } from './lab/pinning';
import { listModels } from './models';
import { load, open, supersedeOpenings } from './opening';
import { client, renderer } from './services';
import { Asked, detach, updateSettings, useStore } from './store';

/** A drop of more files is a data set, and is not searched for models. */
const MOST_FILES_OF_A_MODEL = 2000;

function closeForm(): void {
  useStore.setState({ draft: undefined, draftFiles: undefined, error: undefined });
}

/** Adds and selects the models in a drop, and opens the rest as a recording, unless `signal` calls that off. */
async function take(
  engine: RemoteEngine,
  dropped: SourceBlob[],
  signal?: AbortSignal,
  form?: ModelForm,
): Promise<void> {
  const isCase = ({ path }: SourceBlob): boolean => path.toLowerCase().endsWith(CASE_EXTENSION);
  const files = dropped.filter((file) => !isCase(file));
  // A case that was saved into a data set's folder is not what a drop of that folder means.
  if (dropped.some(isCase) && files.every(({ path }) => isLitter(path)))
    return takeCaseFiles(engine, dropped.filter(isCase));
  const openRecording = (rest: SourceBlob[]): Promise<void> =>
    open(engine, { source: { files: rest, choices: {} }, frame: 0 }, { signal });
  const result = files.length <= MOST_FILES_OF_A_MODEL ? await engine.addModels(files, form) : undefined;
  if (result && 'draft' in result) {
    useStore.setState({ draft: result.draft, draftFiles: files });
    throw new Asked(`${result.draft.file} needs its form filled in, or a model.json dropped with it.`);
  }
  closeForm();
  if (result?.added === undefined) return openRecording(files);
  await listModels(engine);
  updateSettings({ model: result.added, recipe: {} });
  const rest = result.rest.map((index) => files[index]);
  if (rest.length === 0) return undefined;
  // The model is selected by now, so the panes have to follow it even if the rest fails.
  return openRecording(rest).catch((error: unknown) => {
    detach(renderer.refresh());
    throw error;
  });
}

/** A model is meant for the recording that is still being opened. Anything else takes that recording's place. */
export function openFiles(files: SourceBlob[]): Promise<void> {
  const isModel = files.length <= MOST_FILES_OF_A_MODEL && files.some(({ path }) => hasModelName(path));
  const signal = isModel ? undefined : supersedeOpenings();
  return load((engine) => take(engine, files, signal));
}

export function submitForm(form: ModelForm): Promise<void> {
  return load((engine) => {
    useStore.setState({ isTestingDraft: true });
    return take(engine, useStore.getState().draftFiles ?? [], undefined, form).finally(() =>
      useStore.setState({ isTestingDraft: false }),
    );
  });
}

/** Also stops the model's smoke test, if that is under way. */
export function dismissForm(): void {
  if (useStore.getState().isTestingDraft) client.cancel();
  closeForm();
}
