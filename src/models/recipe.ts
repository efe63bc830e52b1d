import type { RecipeChanges } from '../contract/settings';
import type { Manifest, Stage } from './manifest';
import type { ScheduledStage } from './stages';

/** Event-SCAM's rule: few events mean little motion, which makes it safe to average unaligned frames. */
export const FEW_EVENTS = 3200;

export type Direction = 'brightening' | 'darkening';

/** A model's recipe with the user's changes. `steps` is 1 where no stage repeats. */
export type Recipe = Required<Omit<RecipeChanges, 'sharpen'>> & Pick<RecipeChanges, 'sharpen'>;

export function hasBranches({ stages }: Pick<Manifest, 'stages'>): boolean {
  return stages.some(({ when }) => when !== 'always');
}

/** A change that the model has no use for is left out. */
export function changedRecipe(own: Recipe, changes: RecipeChanges): Recipe {
  const repeats = own.steps > 1;
  const steps = repeats ? (changes.steps ?? own.steps) : 1;
  return {
    match: changes.match ?? own.match,
    views: changes.views ?? own.views,
    temporal: changes.temporal ?? own.temporal,
    ...(own.sharpen !== undefined && { sharpen: changes.sharpen ?? own.sharpen }),
    branch: changes.branch ?? own.branch,
    steps,
    stopAfter: repeats ? Math.min(changes.stopAfter ?? steps, steps) : 1,
  };
}

export function recipeOf(
  { stages, recipe }: Pick<Manifest, 'stages' | 'recipe'>,
  changes: RecipeChanges,
): Recipe {
  const steps = Math.max(1, ...stages.map(({ repeat }) => repeat));
  return changedRecipe({ ...recipe, branch: 'auto', steps, stopAfter: steps }, changes);
}

export function directionOf({ branch }: Recipe, brightness: number, inputMean: number): Direction {
  if (branch !== 'auto') return branch;
  return brightness > inputMean ? 'brightening' : 'darkening';
}

export function scheduled(stage: Stage, { steps, stopAfter }: Recipe): ScheduledStage {
  return stage.repeat > 1 ? { stage, repeat: steps, stopAfter } : { stage, repeat: 1, stopAfter: 1 };
}
