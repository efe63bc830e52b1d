import type { Job, ScoreRow, ScoringSpec } from '../../contract/jobs';
import { isCancellation, messageOf, type Task } from '../../contract/task';
import { meanOf, sameSize } from '../../imaging/frame';
import { blockErrors, flickerBetween } from '../../metrics/flicker';
import { score } from '../../metrics/scores';
import type { Engine } from '../engine';
import { scorableReference } from '../frame-input';
import type { Result } from '../restorer';
import { type DatasetPair, listPairs } from './dataset-pairs';
import { eachFrame } from './each-frame';

/** `lastErrors` holds each model's errors on the pair's frame before. */
async function rowOf(
  { input, summary, output }: Result,
  { pair, lastErrors }: { pair: DatasetPair; lastErrors: Map<string, Float64Array> },
  isSequence: boolean,
  frame: number,
): Promise<ScoreRow> {
  const reference = scorableReference(input);
  if (!reference) throw new Error('its reference has another size');
  const picture = await output.read();
  const [earlier, errors] = [lastErrors.get(summary.model), blockErrors(picture, reference)];
  lastErrors.set(summary.model, errors);
  const { name, eventOrigin, eventCount, eventSpanUs, inputMean = 0, reducedFrom } = input.summary;
  return {
    model: summary.model,
    take: pair.label,
    choices: pair.choices,
    scene: pair.see?.group || (isSequence ? pair.label : `${pair.label}/${name}`),
    mapping: pair.see?.mapping ?? (inputMean < summary.brightness ? 'low-normal' : 'high-normal'),
    frame,
    name,
    brightness: summary.brightness,
    mean: meanOf(picture),
    ...score(picture, reference),
    eventOrigin,
    eventsPerSecond: eventCount && eventSpanUs ? (1e6 * eventCount) / eventSpanUs : eventCount && undefined,
    flicker: isSequence && earlier ? flickerBetween(earlier, errors) : undefined,
    passes: summary.passes,
    isReduced: reducedFrom !== undefined,
    framesAveraged: summary.frames,
    direction: summary.direction,
    contrastUsed: summary.filter?.contrast.threshold,
  };
}

/** Every frame gets its reference's mean as B. A frame counts only if every model has scored it. */
export async function* scoring(engine: Engine, spec: ScoringSpec, task: Task): Job {
  const { scope, requests, every, firstFrame = 0 } = spec;
  const pairs = yield* listPairs(engine.openRecording, scope, task);
  for (const { label, hasReference } of pairs)
    if (!hasReference) yield { skipped: `${label} has no reference frames.` };
  const parts = pairs
    .filter(({ hasReference }) => hasReference)
    .map((pair) => ({
      pair,
      frames: [...pair.names.keys()].filter((frame) => frame % every === 0),
      lastErrors: new Map<string, Float64Array>(),
    }));
  const settings = requests.map((each) => ({ ...each, fromReference: true }));
  for await (const { part, recording, frame, fraction, restore } of eachFrame(
    engine,
    parts,
    settings,
    task,
  )) {
    try {
      const results = await restore();
      if (!results.every(({ input }) => sameSize(input.summary, results[0].input.summary)))
        throw new Error('one model has to reduce it, so their scores would not be comparable.');
      const rows: ScoreRow[] = [];
      for (const result of results)
        rows.push(await rowOf(result, part, recording.isSequence, firstFrame + frame));
      yield { fraction, rows };
    } catch (error) {
      if (isCancellation(error)) throw error;
      yield { fraction, skipped: `${part.pair.label}, frame ${firstFrame + frame}: ${messageOf(error)}` };
    }
  }
}
