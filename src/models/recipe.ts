import type { RecipeChanges } from '../contract/settings';
import type { Manifest, Stage } from './manifest';

/** Event-SCAM's rule: few events mean little motion, which makes it safe to average unaligned frames. */
export const FEW_EVENTS = 3200;
export const TEMPORAL_REACH = 3;

export type Direction = 'brightening' | 'darkening';

/** A model's recipe with the user's changes. `steps` is 1 where no stage repeats. */
export type Recipe = Required<RecipeChanges>;

function stepsOfModel({ stages }: Pick<Manifest, 'stages'>): number {
  return Math.max(1, ...stages.map(({ repeat }) => repeat));
}

export function hasBranches({ stages }: Pick<Manifest, 'stages'>): boolean {
  return stages.some(({ when }) => when !== 'always');
}

export function recipeOf(manifest: Pick<Manifest, 'stages' | 'recipe'>, changes: RecipeChanges): Recipe {
  const own = stepsOfModel(manifest);
  const steps = own > 1 ? (changes.steps ?? own) : 1;
  return {
    match: changes.match ?? manifest.recipe.match,
    views: changes.views ?? manifest.recipe.views,
    temporal: changes.temporal ?? manifest.recipe.temporal,
    branch: changes.branch ?? 'auto',
    steps,
    stopAfter: own > 1 ? Math.min(changes.stopAfter ?? steps, steps) : 1,
  };
}

export function directionOf({ branch }: Recipe, brightness: number, inputMean: number): Direction {
  if (branch !== 'auto') return branch;
  return brightness > inputMean ? 'brightening' : 'darkening';
}

/** How many times a stage runs, and of how many runs those are the first. */
export function runsOf({ repeat }: Stage, { steps, stopAfter }: Recipe): { runs: number; of: number } {
  return repeat > 1 ? { runs: stopAfter, of: steps } : { runs: 1, of: 1 };
}

/** The frames on either side that exist. */
export function neighboursOf(position: number, count: number): number[] {
  return Array.from({ length: 2 * TEMPORAL_REACH + 1 }, (_, i) => position - TEMPORAL_REACH + i).filter(
    (index) => index !== position && index >= 0 && index < count,
  );
}
