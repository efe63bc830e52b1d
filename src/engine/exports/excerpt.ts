import type { Settings } from '../../contract/settings';
import type { Task } from '../../contract/task';
import { adjustRange, type TimeRange, windowRange } from '../../events/window';
import type { ExcerptSpan } from '../../formats/excerpt/writer';
import type { Recording } from '../../formats/recording';
import type { Manifest } from '../../models/manifest';
import { recipeOf, TEMPORAL_REACH } from '../../models/recipe';
import { readNeighbour } from '../synthesised';
import { hasNeighbours, reachPosition } from '../timeline';

/** LLVE-SEG reads this many frames on each side. */
const WIDEST_WINDOW = 2;

/** The frames, and the events beyond their own, that one frame's output depends on. */
export async function spanFor(
  recording: Recording,
  { frame, recipe, events: options }: Settings,
  manifest: Manifest,
  task: Task,
): Promise<ExcerptSpan> {
  if (!hasNeighbours(recording)) return { first: frame, last: frame };
  const averaged = recipeOf(manifest, recipe).temporal ? TEMPORAL_REACH : 0;
  await reachPosition(recording, frame, averaged + WIDEST_WINDOW, task);
  const { times, frames } = recording;
  const kind = manifest.events?.window === 'five' ? 'around' : (manifest.events?.window ?? 'around');
  const windowAt = (index: number): TimeRange =>
    adjustRange(windowRange(times, Math.min(Math.max(index, 0), frames.count - 1), kind), options);
  const reached = { from: windowAt(frame - averaged).from, to: windowAt(frame + averaged).to };
  const edge = async (direction: 1 | -1): Promise<number> => {
    let index = frame;
    // Synthesis needs every frame that a moved window touches.
    const isShort = (): boolean =>
      Math.abs(index - frame) < averaged + WIDEST_WINDOW ||
      (!recording.events && (direction < 0 ? times[index] > reached.from : times[index] < reached.to));
    while (isShort() && (await readNeighbour(frames, index + direction)).frame) index += direction;
    return index;
  };
  const isMoved = options.windowLength !== 1 || options.windowOffsetMs !== 0;
  return { first: await edge(-1), last: await edge(1), surroundings: isMoved ? reached : undefined };
}
