import { DEFAULT_SETTINGS } from '../contract/settings';
import type { RemoteEngine } from './engine-worker';
import { load } from './opening';
import { offerUndo } from './removals';
import { modelNamed, updateSettings, useStore } from './store';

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
    const state = useStore.getState();
    const { model: selected, recipe } = state.settings;
    const removed = await engine.removeModel(model);
    await listModels(engine);
    if (selected === model) updateSettings({ model: DEFAULT_SETTINGS.model, recipe: {} });
    offerUndo(`the model ${modelNamed(state, model)?.name ?? model}`, () =>
      load(async (current) => {
        const id = await current.putModelBack(removed);
        await listModels(current);
        if (selected === model) updateSettings({ model: id, recipe });
      }),
    );
  });
}
