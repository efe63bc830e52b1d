import type { Job, ScoreRow, ScoringSpec } from '../../contract/jobs';
import type { Settings } from '../../contract/settings';
import { isCancellation, messageOf, type Task } from '../../contract/task';
import type { Recording } from '../../formats/recording';
import { meanOf, sameSize } from '../../imaging/frame';
import { blockErrors, flickerBetween } from '../../metrics/flicker';
import { score } from '../../metrics/scores';
import type { Context } from '../../worker/queue';
import { scorableReference } from '../frame-input';
import type { Restorer } from '../restorer';
import { type DatasetPair, listPairs } from './dataset-pairs';

/** One model's way through the frames. */
interface Lane {
  request: Settings;
  pipeline: Restorer;
  lastErrors?: Float64Array;
}

async function scoreFrame(
  lane: Lane,
  take: DatasetPair,
  recording: Recording,
  frame: number,
  task: Task,
): Promise<ScoreRow> {
  const { pipeline } = lane;
  const order = { ...lane.request, frame, fromReference: true };
  const moment = await pipeline.seek(recording, order, task);
  const reference = scorableReference(pipeline.moment);
  if (!reference) throw new Error('its reference has another size');
  const { bitmap, summary } = await pipeline.restore(order, task);
  bitmap.close();
  const output = await pipeline.output();
  const errors = blockErrors(output, reference);
  const flicker =
    recording.isSequence && lane.lastErrors ? flickerBetween(lane.lastErrors, errors) : undefined;
  lane.lastErrors = errors;
  const { eventCount, eventSpanUs, inputMean = 0 } = moment;
  return {
    model: order.model,
    take: take.label,
    choices: take.choices,
    scene: take.see?.group || (recording.isSequence ? take.label : `${take.label}/${moment.name}`),
    mapping: take.see?.mapping ?? (inputMean < summary.brightness ? 'low-normal' : 'high-normal'),
    frame,
    name: moment.name,
    brightness: summary.brightness,
    mean: meanOf(output),
    ...score(output, reference),
    eventOrigin: moment.eventOrigin,
    eventsPerSecond: eventCount && eventSpanUs ? (1e6 * eventCount) / eventSpanUs : eventCount && undefined,
    flicker,
    passes: summary.passes,
    isReduced: moment.reducedFrom !== undefined,
  };
}

/** Every frame gets its reference's mean as B. A frame counts only if every model has scored it. */
export async function* scoring(context: Context, { scope, requests, every }: ScoringSpec, task: Task): Job {
  const takes = yield* listPairs(context.session, scope, task);
  const total = takes.reduce((count, { names }) => count + Math.ceil(names.length / every), 0);
  let done = 0;
  for (const take of takes) {
    const { recording, close } = await take.open();
    const lanes = requests.map((request): Lane => ({ request, pipeline: context.lend() }));
    try {
      if (!recording.reference) yield { skipped: `${take.label} has no reference frames.` };
      for (let frame = 0; recording.reference && frame < take.names.length; frame += every) {
        const rows: ScoreRow[] = [];
        let skipped: string | undefined;
        try {
          for (const lane of lanes) rows.push(await scoreFrame(lane, take, recording, frame, task));
          if (
            !lanes.every(({ pipeline }) =>
              sameSize(pipeline.moment.summary, lanes[0].pipeline.moment.summary),
            )
          ) {
            throw new Error('one model has to reduce it, so their scores would not be comparable.');
          }
        } catch (error) {
          if (isCancellation(error)) throw error;
          skipped = `${take.label}, frame ${frame}: ${messageOf(error)}`;
        }
        yield { fraction: ++done / total, ...(skipped ? { skipped } : { rows }) };
      }
    } finally {
      for (const { pipeline } of lanes) context.takeBack(pipeline);
      close?.();
    }
  }
}
