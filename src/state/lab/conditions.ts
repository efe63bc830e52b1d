/** What a score sheet was made under. The same words are shown and compared, so neither can miss a setting. */
import { DEFAULT_DEGRADATION, type Degradation, flatDegradation } from '../../contract/degradation';
import { DEFAULT_SETTINGS, type Settings } from '../../contract/settings';
import { changedRecipe } from '../../models/recipe';
import { degradationOfInput, modelNamed, type State } from '../store';
import type { Conditions } from './results';

/** By the names that scripts and exports use. */
function differing(values: object, usual: object): string[] {
  const usualValues = new Map(Object.entries(usual));
  return Object.entries(values)
    .filter(([name, value]) => value !== undefined && value !== usualValues.get(name))
    .map(([name, value]) => `${name} ${typeof value === 'number' ? Number(value.toPrecision(10)) : value}`);
}

function describeDegradation(degradation: Degradation | undefined): string {
  if (!degradation) return 'Off';
  return differing(flatDegradation(degradation), {
    ...flatDegradation(DEFAULT_DEGRADATION),
    stops: undefined,
    still: 0,
  }).join(', ');
}

export function conditionsOf(state: State, settings: Settings): Conditions {
  const model = modelNamed(state, settings.model);
  const added = model?.addedAt === undefined ? '' : `, added ${new Date(model.addedAt).toLocaleString()}`;
  const recipe = model
    ? differing(changedRecipe(model.recipe, settings.recipe), changedRecipe(model.recipe, {}))
    : [];
  const rounds = model?.repeat ? [`${model.repeat.label.toLowerCase()} ${model.repeat.count}`] : [];
  return {
    Model: (model?.name ?? settings.model) + added,
    Recipe: [...recipe, ...rounds].join(', ') || 'The model’s own',
    Events: [settings.useEvents ? 'On' : 'Off', ...differing(settings.events, DEFAULT_SETTINGS.events)].join(
      ', ',
    ),
    Degrade: describeDegradation(degradationOfInput(state)),
  };
}

/** The names of the conditions that are not now as they were for the nearest of the sheet's models. */
export function changedConditions(state: State, scored: Conditions[]): string[] {
  const now = conditionsOf(state, state.settings);
  const then = new Map(Object.entries(scored.find(({ Model }) => Model === now.Model) ?? scored[0]));
  return Object.entries(now).flatMap(([name, text]) => (then.get(name) === text ? [] : name));
}
