import type { ModelSummary } from '../engine/protocol';
import { rememberUnsavedModels } from './connection';
import { useStore } from './store';

/** Call within a turn. */
export function showModels(models: ModelSummary[]): Promise<void> {
  useStore.setState((state) => ({ engine: state.engine && { ...state.engine, models } }));
  return rememberUnsavedModels();
}
