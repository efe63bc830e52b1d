import type { Job, ScoreRow, ScoringSpec } from '../../contract/jobs';
import { isCancellation, messageOf, type Task } from '../../contract/task';
import { meanOf, sameSize } from '../../imaging/frame';
import { type Compared, METRICS, type MetricValues, metricsWith, type Scored } from '../../metrics/list';
import type { Engine } from '../engine';
import { scorableReference } from '../frame-input';
import type { Result } from '../restorer';
import type { DatasetPair, PairListing } from './dataset-pairs';
import { eachFrame, type FrameChoice, narrowed } from './each-frame';
import { describeMethods } from './methods';
import { scoredFrames } from './scored-frames';

async function comparedOf({ input, output }: Result): Promise<Compared> {
  const reference = scorableReference(input);
  if (!reference) throw new Error('its reference has another size.');
  return { picture: await output.read(), reference };
}

function factsOf({ input, summary }: Result, pair: DatasetPair): Omit<ScoreRow, 'method' | 'frame' | 'mean'> {
  const { name, eventOrigin, eventCount, eventSpanUs, inputMean = 0, referenceMean = 0 } = input.summary;
  const isSaved = summary.file !== undefined;
  return {
    model: summary.model,
    take: pair.label,
    choices: pair.choices,
    scene: pair.see?.group || (pair.isSequence ? pair.label : `${pair.label}/${name}`),
    group: pair.see?.group || pair.label,
    mapping: pair.see?.mapping ?? (inputMean < referenceMean ? 'low-normal' : 'high-normal'),
    name,
    file: summary.file,
    brightness: isSaved ? undefined : summary.brightness,
    eventOrigin,
    eventsPerSecond: eventCount && eventSpanUs ? (1e6 * eventCount) / eventSpanUs : eventCount && undefined,
    passes: isSaved ? undefined : summary.passes,
    isReduced: input.summary.reducedFrom !== undefined,
    framesAveraged: summary.frames,
    direction: summary.direction,
    contrastUsed: summary.filter?.contrast.threshold,
  };
}

/**
 * Every frame gets its reference's mean as B. A frame counts only if every method has scored it. With `choose`, it
 * scores some of the frames, exactly as a whole run would.
 */
export async function* scoring(
  engine: Engine,
  listing: PairListing,
  spec: ScoringSpec,
  task: Task,
  choose: FrameChoice = () => true,
): Job {
  const { scope, requests, every, firstFrame = 0 } = spec;
  const metrics = metricsWith(spec.metrics);
  for (const network of metrics.flatMap((id) => METRICS[id].network ?? [])) engine.lpips.assertReady(network);
  const methods = await describeMethods(engine, requests, task);
  yield { methods };
  const results = requests.flatMap(({ model }) => engine.library.get(model).results ?? []);
  const all = yield* scoredFrames(yield* listing, results, { every, isDataset: scope === 'dataset' });
  const parts = narrowed(all, choose).map(({ pair, frames }, index) => {
    const wanted = new Set(frames);
    // Flicker and the warping error need the frame before, even if another run scores that.
    const needed = all[index].frames.filter(
      (frame, place, list) => wanted.has(frame) || (pair.isSequence && wanted.has(list[place + 1])),
    );
    return { pair, frames: needed, wanted, earlier: [] as Compared[] };
  });
  const settings = requests.map((each) => ({ ...each, fromReference: true }));
  for await (const { part, frame, fraction, restore } of eachFrame(engine, parts, settings, task)) {
    const { pair, wanted, earlier } = part;
    part.earlier = [];
    try {
      const restored = await restore();
      if (!restored.every(({ input }) => sameSize(input.summary, restored[0].input.summary)))
        throw new Error('one model has to reduce it, so their scores would not be comparable.');
      const compared: Compared[] = [];
      for (const result of restored) compared.push(await comparedOf(result));
      if (pair.isSequence && frame !== part.frames.at(-1)) part.earlier = compared;
      if (!wanted.has(frame)) continue;
      const rows: ScoreRow[] = [];
      for (const [index, { picture, reference }] of compared.entries()) {
        const lpips: Scored['lpips'] = (network) => engine.lpips.distance(network, picture, reference);
        const scored = { picture, reference, earlier: earlier.at(index), lpips };
        const values: MetricValues = {};
        for (const id of metrics) values[id] = await METRICS[id].measure(scored);
        const own = { method: methods[index].name, frame: firstFrame + frame, mean: meanOf(picture) };
        rows.push({ ...own, ...values, ...factsOf(restored[index], pair) });
      }
      yield { fraction, rows };
    } catch (error) {
      if (isCancellation(error)) throw error;
      if (wanted.has(frame))
        yield { fraction, skipped: `${pair.label}, frame ${firstFrame + frame}: ${messageOf(error)}` };
    }
  }
}
