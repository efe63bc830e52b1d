import type { Settings } from '../../contract/settings';
import type { Task } from '../../contract/task';
import { adjustRange, includingEnd, type TimeRange, windowRange } from '../../events/window';
import { estimateContrast } from '../../formats/estimate-contrast';
import { type ExcerptSpan, writeExcerpt } from '../../formats/excerpt/writer';
import { exposureOf } from '../../formats/exposures';
import type { Recording } from '../../formats/recording';
import { framesReached, type Reach, reachOf } from '../../models/reach';
import type { Engine } from '../engine';
import { readFrames } from '../neighbours';
import { hasNeighbours, waitForPosition } from '../timeline';

/** On either side of each averaged frame, so that a pin can be shown under other models too. */
const FEWEST_FRAMES = 2;

async function spanOf(recording: Recording, frame: number, reach: Reach, task: Task): Promise<ExcerptSpan> {
  if (!hasNeighbours(recording)) return { first: frame, last: frame };
  const { input, averaged } = reach;
  const span = framesReached(reach);
  for (const side of ['before', 'after'] as const)
    span[side] = Math.max(span[side], averaged[side] + FEWEST_FRAMES);
  await waitForPosition(recording, frame, span.after, task);
  const { times, frames } = recording;
  const windowAt = (index: number): TimeRange =>
    adjustRange(
      windowRange(times, Math.min(Math.max(index, 0), frames.count - 1), input.window ?? 'around'),
      input,
    );
  const reached = { from: windowAt(frame - averaged.before).from, to: windowAt(frame + averaged.after).to };
  // Synthesis needs every frame that a moved window touches.
  while (!recording.events && times[frame - span.before] > reached.from) span.before++;
  while (!recording.events && times[frame + span.after] < reached.to) span.after++;
  const { found, first: start } = await readFrames(recording, frame, span, task);
  // An excerpt has no holes, so it ends at a frame that cannot be read.
  const first = found.findLastIndex((each, index) => !each && index < span.before) + 1;
  const end = [...found, undefined].findIndex((each, index) => !each && index > span.before);
  const kept = { first: start + first, last: start + end - 1 };
  const held = {
    from: windowRange(times, kept.first, 'around').from,
    to: windowRange(times, kept.last, 'around').to,
  };
  const exposed = includingEnd({
    from: (await exposureOf(recording, Math.max(frame - averaged.before, 0), task)).from,
    to: (await exposureOf(recording, Math.min(frame + averaged.after, frames.count - 1), task)).to,
  });
  const isMoved = input.windowLength !== 1 || input.windowOffsetMs !== 0;
  const isLong = recording.events?.clock === 'shared' && (exposed.from < held.from || exposed.to > held.to);
  if (!isMoved && !isLong) return kept;
  const ranges = [reached, exposed, held];
  return {
    ...kept,
    surroundings: {
      from: Math.min(...ranges.map(({ from }) => from)),
      to: Math.max(...ranges.map(({ to }) => to)),
    },
  };
}

/** As much of the recording as the frame's output depends on. */
export async function excerptOf(
  { recording, library }: Engine,
  settings: Settings,
  task: Task,
): Promise<{ excerpt: Blob; excerptFrame: number }> {
  const reach = reachOf(library.get(settings.model).manifest, settings);
  const span = await spanOf(recording, settings.frame, reach, task);
  if (reach.input.filter) span.contrast = await estimateContrast(recording, task);
  return { excerpt: await writeExcerpt(recording, span, task), excerptFrame: settings.frame - span.first };
}
