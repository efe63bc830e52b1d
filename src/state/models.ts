import { DEFAULT_SETTINGS } from '../contract/settings';
import type { RemoteEngine } from './engine-worker';
import { load } from './opening';
import { updateSettings, useStore } from './store';

/** Call after any change to the added models. */
export async function listModels(engine: RemoteEngine): Promise<void> {
  const list = await engine.models();
  useStore.setState((state) => ({ engine: state.engine && { ...state.engine, ...list } }));
}

export function setRepeat(model: string, repeat: number): Promise<void> {
  return load(async (engine) => {
    await engine.setRepeat(model, repeat);
    await listModels(engine);
  });
}

export function removeModel(model: string): Promise<void> {
  return load(async (engine) => {
    await engine.removeModel(model);
    await listModels(engine);
    if (useStore.getState().settings.model === model)
      updateSettings({ model: DEFAULT_SETTINGS.model, recipe: {} });
  });
}
