import { cleaningsOf } from '../../contract/cleanings';
import { readsEvents } from '../../contract/event-origin';
import type { RunDescription } from '../../contract/jobs';
import type { InputSummary, ModelSummary, OutputSummary } from '../../contract/messages';
import type { Settings } from '../../contract/settings';
import { changedRecipe } from '../../models/recipe';

/**
 * What an export says of the model and the recipe: what ran, which is not always what was asked for. Averaging
 * and the choice of network depend on the frame, so those are settled only for one frame's `output`.
 */
export function describeRun(
  model: ModelSummary,
  settings: Settings,
  backend?: string,
  output?: OutputSummary,
): RunDescription {
  const recipe =
    output?.recipe ?? changedRecipe(model.recipe, model.group === 'results' ? {} : settings.recipe);
  return {
    model: { id: model.id, name: model.name, ...model.provenance },
    recipe: {
      ...recipe,
      temporal: output ? output.frames > 1 : recipe.temporal,
      branch: model.hasBranches ? (output?.direction ?? recipe.branch) : 'auto',
    },
    usesEvents: output?.usedEvents ?? (settings.useEvents && readsEvents(model)),
    eventWindow: model.filter
      ? {
          filter: model.filter,
          contrast: settings.events.contrast,
          instant: settings.events.instant,
          removed: cleaningsOf(settings.events),
        }
      : { ...model.events, ...settings.events },
    backend,
  };
}

export function describeFrame({
  name,
  reducedFrom,
  exposure,
  eventOrigin,
}: Partial<InputSummary> = {}): object {
  return { software: 'Evlux', frameName: name, reducedFrom, exposure, eventOrigin };
}

export function describeOutput(output: OutputSummary): object {
  const { file, brightness, fromReference, passes, frames, filter } = output;
  if (file !== undefined) return { file };
  return { brightness, brightnessFromReference: fromReference, passes, framesAveraged: frames, filter };
}
