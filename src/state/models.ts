import type { ModelSummary } from '../engine/protocol';
import { engine } from './connection';
import { load } from './opening';
import { DEFAULT_MODEL, updateSettings, useStore } from './store';

export function showModels(models: ModelSummary[]): void {
  useStore.setState((state) => ({ engine: state.engine && { ...state.engine, models } }));
}

export function setRounds(model: string, rounds: number): Promise<void> {
  return load(async () => showModels(await engine.setRepeat(model, rounds)));
}

export function removeModel(model: string): Promise<void> {
  return load(async () => {
    showModels(await engine.removeModel(model));
    if (useStore.getState().settings.model === model) updateSettings({ model: DEFAULT_MODEL, recipe: {} });
  });
}
