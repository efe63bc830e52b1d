import { CASE_EXTENSION } from '../contract/case';
import type { ModelForm, SourceBlob } from '../contract/messages';
import { isLitter } from '../formats/paths';
import { engine } from './engine-client';
import { takeCaseFiles } from './lab/pinning';
import { showModels } from './model-list';
import { load, openRecording } from './opening';
import { refresh } from './renderer';
import { Asked, detach, updateSettings, useStore } from './store';

/** A drop of more files is a data set, and is not searched for models. */
const MOST_FILES_OF_A_MODEL = 2000;

let isTrying = false;
let awaitingForm: SourceBlob[] = [];

/** Adds and selects the models in a drop, and opens the rest as a recording. */
async function take(files: SourceBlob[], form?: ModelForm): Promise<void> {
  const cases = files.filter(({ path }) => path.toLowerCase().endsWith(CASE_EXTENSION));
  // A case that was saved into a data set's folder is not what a drop of that folder means.
  if (cases.length > 0 && files.every((file) => cases.includes(file) || isLitter(file.path)))
    return takeCaseFiles(cases);
  if (cases.length > 0)
    return take(
      files.filter((file) => !cases.includes(file)),
      form,
    );
  const result = files.length <= MOST_FILES_OF_A_MODEL ? await engine.addModels(files, form) : undefined;
  if (result && 'draft' in result) {
    awaitingForm = files;
    useStore.setState(result);
    throw new Asked(`${result.draft.file} needs its form filled in, or a model.json dropped with it.`);
  }
  closeForm();
  if (result?.added === undefined) return openRecording(files);
  await showModels(result.models);
  updateSettings({ model: result.added, recipe: {} });
  const rest = result.rest.map((index) => files[index]);
  if (rest.length === 0) return undefined;
  // The model is selected by now, so the panes have to follow it even if the rest fails.
  return openRecording(rest).catch((error: unknown) => {
    detach(refresh());
    throw error;
  });
}

export function openFiles(files: SourceBlob[]): Promise<void> {
  return load(() => take(files));
}

export function submitForm(form: ModelForm): Promise<void> {
  return load(() => {
    isTrying = true;
    return take(awaitingForm, form).finally(() => {
      isTrying = false;
    });
  });
}

/** Also stops the model's trial, if that is under way. */
export function dismissForm(): void {
  if (isTrying) detach(engine.cancel());
  closeForm();
}

function closeForm(): void {
  awaitingForm = [];
  useStore.setState({ draft: undefined, error: undefined });
}
