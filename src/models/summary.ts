import type { ModelSummary } from '../contract/messages';
import { stepsOf } from './manifest';
import type { Model } from './model';
import { hasBranches, recipeOf } from './recipe';
import type { StoredModel } from './stored-model';
import { needsFrames, readsB } from './values';

/** Its name where it stands alone, so that our small version is never taken for its authors' system. */
export function labelOf({ name, group }: Pick<ModelSummary, 'name' | 'group'>): string {
  return group === 'compact' ? `${name} (Evlux’s compact version)` : name;
}

export function summariseModel(
  { manifest, about, results }: Model,
  stored?: StoredModel,
  unsaved?: string,
): ModelSummary {
  const { id, name, provenance, events, frames, repeatLabel, stages, fixedSize, cascade, shows } = manifest;
  const recipe = recipeOf(manifest, {});
  const setsRepeat = repeatLabel !== undefined && stored?.kind === 'checkpoint';
  return {
    id,
    name,
    provenance,
    group: results ? 'results' : (about?.group ?? 'user'),
    about,
    events,
    frames,
    state: manifest.state,
    recipe,
    fixedSize,
    cascade,
    shows,
    unsaved,
    addedAt: stored?.addedAt,
    stepsLabel: recipe.steps > 1 ? (repeatLabel ?? 'Steps') : undefined,
    hasBranches: hasBranches(manifest),
    isNetwork: stages.length > 0,
    filter: manifest.filter,
    needsFrames: needsFrames(manifest),
    takesB: stepsOf(manifest).some(readsB),
    repeat: setsRepeat ? { label: repeatLabel, count: recipe.steps } : undefined,
    json: stored?.kind === 'graphs' ? JSON.stringify(stored.manifest, undefined, 2) : undefined,
  };
}
