import { CLEANING_MARGIN_US, cleaningsOf } from '../../contract/cleanings';
import type { Settings } from '../../contract/settings';
import type { Task } from '../../contract/task';
import { adjustRange, includingEnd, type TimeRange, windowRange } from '../../events/window';
import { cleaned } from '../../formats/cleaned';
import { estimateContrast } from '../../formats/estimate-contrast';
import { type ExcerptSpan, writeExcerpt } from '../../formats/excerpt/writer';
import { exposureOf } from '../../formats/exposures';
import type { Recording } from '../../formats/recording';
import { framesReached, type Reach, reachOf } from '../../models/reach';
import { stateStart } from '../../models/state-spec';
import type { Engine } from '../engine';
import { anchorFor } from '../event-window';
import { readFrames } from '../neighbours';
import { hasNeighbours, waitForPosition } from '../timeline';

/** On either side of each averaged frame, so that a pin can be shown under other models too. */
const FEWEST_FRAMES = 2;

async function spanOf(recording: Recording, frame: number, reach: Reach, task: Task): Promise<ExcerptSpan> {
  if (!hasNeighbours(recording)) return { first: frame, last: frame };
  const { input, averaged, state } = reach;
  const earliest = Math.max(frame - averaged.before, 0);
  const warmUp = state ? earliest - stateStart(earliest, state, recording.firstFrame) : 0;
  const span = framesReached(reach);
  span.before += warmUp;
  for (const side of ['before', 'after'] as const)
    span[side] = Math.max(span[side], averaged[side] + FEWEST_FRAMES);
  await waitForPosition(recording, frame, span.after, task);
  const { times, frames } = recording;
  const windowAt = async (index: number): Promise<TimeRange> => {
    const position = Math.min(Math.max(index, 0), frames.count - 1);
    return input.anchored || input.window === 'exposure'
      ? (await anchorFor(recording, { ...input, position }, task)).window
      : adjustRange(windowRange(times, position, input.window ?? 'around'), input);
  };
  const reached = {
    from: (await windowAt(earliest - warmUp)).from,
    to: (await windowAt(frame + averaged.after)).to,
  };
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
    from: (await exposureOf(recording, earliest, task)).from,
    to: (await exposureOf(recording, Math.min(frame + averaged.after, frames.count - 1), task)).to,
  });
  const isMoved = input.windowLength !== 1 || input.windowOffsetMs !== 0;
  // An anchored window holds the exposure, and the events at its very end.
  const needed = input.anchored ? includingEnd(reached) : exposed;
  const isLong = recording.events?.clock === 'shared' && (needed.from < held.from || needed.to > held.to);
  const margin =
    recording.events?.clock === 'shared' && cleaningsOf(input).length > 0 ? CLEANING_MARGIN_US : 0;
  if (!isMoved && !isLong && !margin) return kept;
  const ranges = [includingEnd(reached), exposed, held];
  return {
    ...kept,
    surroundings: {
      from: Math.min(...ranges.map(({ from }) => from)) - margin,
      to: Math.max(...ranges.map(({ to }) => to)) + margin,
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
  if (reach.input.filter)
    span.contrast = await estimateContrast(cleaned(recording, cleaningsOf(reach.input)), task);
  return { excerpt: await writeExcerpt(recording, span, task), excerptFrame: settings.frame - span.first };
}
