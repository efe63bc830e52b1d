/** What every export says about how its pictures or scores were made. */
import type { RenderRequest } from '../../engine/request';
import { currentChoices } from '../opening';
import { modelNamed, type State } from '../store';

export function describeSource({ recording, sample, degradation }: State): object {
  return {
    recording: recording?.name,
    format: recording?.format,
    credit: sample?.credit,
    corrections: currentChoices(),
    degradation,
  };
}

export function describeRequest(
  state: State,
  { model: id, recipe, useEvents, events }: RenderRequest,
): object {
  const model = modelNamed(state, id);
  return {
    model: { id, name: model?.name, ...model?.provenance },
    recipe: { ...model?.recipe, ...(recipe.steps && { stopAfter: recipe.steps }), ...recipe },
    usesEvents: useEvents && model?.events !== undefined,
    eventWindow: { ...model?.events, ...events },
    backend: state.engine?.backend,
  };
}

export function describePicture(state: State): object {
  const { moment, output, settings } = state;
  return {
    software: 'Evlux',
    ...describeSource(state),
    frame: moment?.frame,
    frameName: moment?.name,
    reducedFrom: moment?.reducedFrom,
    eventOrigin: moment?.eventOrigin,
    ...describeRequest(state, settings),
    brightness: output?.brightness,
    brightnessFromReference: output?.fromReference,
    passes: output?.passes,
    framesAveraged: output?.frames,
  };
}
