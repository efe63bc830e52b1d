import { DEFAULT_SETTINGS } from '../contract/settings';
import { engine } from './engine-client';
import { showModels } from './model-list';
import { load } from './opening';
import { updateSettings, useStore } from './store';

export function setRounds(model: string, rounds: number): Promise<void> {
  return load(async () => showModels(await engine.setRepeat(model, rounds)));
}

export function removeModel(model: string): Promise<void> {
  return load(async () => {
    await showModels(await engine.removeModel(model));
    if (useStore.getState().settings.model === model)
      updateSettings({ model: DEFAULT_SETTINGS.model, recipe: {} });
  });
}
