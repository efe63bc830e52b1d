import type { ModelSummary } from '../contract/messages';
import { rememberUnsavedModels } from './engine-client';
import { useStore } from './store';

/** Call within a turn. */
export function showModels(models: ModelSummary[]): Promise<void> {
  useStore.setState((state) => ({ engine: state.engine && { ...state.engine, models } }));
  return rememberUnsavedModels();
}
