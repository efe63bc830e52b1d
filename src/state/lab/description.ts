/** What every export says about how its pictures or scores were made. */

import type { RunDescription } from '../../contract/jobs';
import type { OutputSummary } from '../../contract/messages';
import type { Settings } from '../../contract/settings';
import { describeFrame, describeOutput, describeRun } from '../../engine/exports/description';
import { currentChoices } from '../opening';
import { degradationOfInput, frameNumber, modelNamed, type State } from '../store';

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

export function describeSettings(state: State, settings: Settings, output?: OutputSummary): RunDescription {
  const model = modelNamed(state, settings.model);
  if (!model) throw new Error(`There is no model "${settings.model}".`);
  return describeRun(model, settings, state.engine?.backend, output);
}

export function describePicture(state: State): object {
  const { input, output, settings } = state;
  return {
    ...describeFrame(input),
    ...describeSource(state),
    frame: frameNumber(state),
    ...describeSettings(state, settings, output),
    ...(output && describeOutput(output)),
  };
}
