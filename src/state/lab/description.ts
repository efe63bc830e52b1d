/** What every export says about how its pictures or scores were made. */
import type { Settings } from '../../contract/settings';
import { currentChoices } from '../opening';
import { degradationOfInput, frameNumber, modelNamed, type State } from '../store';
import type { RequestDescription } from './results';

export function describeSource(state: State): object {
  const { recording, sample, excerpted } = state;
  return {
    recording: recording?.name,
    format: recording?.format,
    credit: sample?.credit,
    corrections: currentChoices(),
    excerptFromFrame: excerpted?.first,
    degradation: degradationOfInput(state),
  };
}

export function describeRequest(
  state: State,
  { model: id, recipe, useEvents, events }: Settings,
): RequestDescription {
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
    frame: frameNumber(state),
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
