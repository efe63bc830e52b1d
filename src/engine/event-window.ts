/** Which events a model gets with a frame: its own window, as the user has moved it or a study spoils it. */

import { type EventWindow, eventsOf } from '../backends/backend';
import type { Ablation } from '../contract/settings';
import type { Task } from '../contract/task';
import { delayWithin, shuffleTimes } from '../events/ablation';
import { allocateEvents, type Events, eventsBetween, mergeEvents } from '../events/events';
import { thresholdFor } from '../events/synthesis';
import { adjustRange, type TimeRange, type WindowKind, windowRange } from '../events/window';
import type { Recording } from '../formats/recording';
import { type Frame, type Size, sameSize } from '../imaging/frame';
import { type InputReach, spanOfWindow } from '../models/reach';
import { readFrames } from './neighbours';
import { differencesOf, synthesisedBetween } from './synthesised';
import { eventOrigin, hasNeighbours } from './timeline';
import { fitEvents, fitFrame } from './working-size';

export const NO_EVENTS: EventWindow = { events: allocateEvents(0) };
/** No two of these were neighbours before, and the middle frame stays. */
const SHUFFLED_FRAMES = [3, 0, 2, 4, 1];

export interface WindowSpec extends InputReach {
  position: number;
  ablation?: Ablation;
}

/** The frame as it was read, and the size at which it is restored. */
interface Fit {
  original: Frame;
  size: Size;
}

/** The frame farthest from this one, on a timeline that wraps round. */
export function foreignPosition(position: number, count: number): number {
  return (position + Math.floor(count / 2)) % count;
}

/** For a model that makes its own events. */
async function frameWindow(
  recording: Recording,
  spec: WindowSpec,
  fit: Fit,
  task: Task,
): Promise<EventWindow> {
  if (!hasNeighbours(recording)) return NO_EVENTS;
  const { before, after } = spec.eventFrames;
  const delay = spec.ablation === 'delayed' ? 1 : 0;
  const span = { before: before + delay, after: after - delay };
  const { found } = await readFrames(recording, spec.position, span, task);
  const frames = found.map((frame) =>
    frame && sameSize(frame, fit.original) ? fitFrame(frame, fit.size) : undefined,
  );
  return {
    frames: spec.ablation === 'shuffled' ? SHUFFLED_FRAMES.map((index) => frames[index]) : frames,
    size: fit.size,
    threshold: spec.threshold || thresholdFor(fit.original),
  };
}

/** Events with a clock of their own can only be cut, within their own span. */
async function recordedWindow(
  recording: Recording,
  spec: WindowSpec & { window: WindowKind },
  range: TimeRange | undefined,
  task: Task,
): Promise<Events> {
  const { events: track } = recording;
  const own = (await track?.ofFrame(spec.position, spec.window, task)) ?? allocateEvents(0);
  if (!track || !range) return own;
  if (hasNeighbours(recording) && track.clock === 'shared') return track.between(range, task);
  const { from, to } = adjustRange({ from: own.t.at(0) ?? 0, to: (own.t.at(-1) ?? 0) + 1 }, spec);
  // A copy, so that a cached cut does not keep all the events alive.
  const cut = mergeEvents([eventsBetween(own, from, to)]);
  return spec.ablation === 'delayed' ? delayWithin(cut) : cut;
}

/** The window's times, unless it is the model's own. */
function movedRange({ times }: Recording, spec: WindowSpec & { window: WindowKind }): TimeRange | undefined {
  const isDelayed = spec.ablation === 'delayed';
  if (spec.windowLength === 1 && spec.windowOffsetMs === 0 && !isDelayed) return undefined;
  const { from, to } = adjustRange(windowRange(times, spec.position, spec.window), spec);
  const previous = windowRange(times, spec.position, 'before');
  const delay = isDelayed ? previous.to - previous.from : 0;
  return { from: from - delay, to: to - delay };
}

export async function readWindow(
  recording: Recording,
  asked: WindowSpec,
  fit: Fit,
  task: Task,
): Promise<EventWindow> {
  const { window, ablation, threshold } = asked;
  if (ablation === 'foreign') {
    const position = foreignPosition(asked.position, recording.frames.count);
    const original = await recording.frames.read(position);
    return readWindow(recording, { ...asked, position, ablation: undefined }, { ...fit, original }, task);
  }
  if (!window) return frameWindow(recording, asked, fit, task);
  const spec = { ...asked, window };
  const range = movedRange(recording, spec);
  const fitted = (events: Events): EventWindow => ({ events: fitEvents(events, fit.original, fit.size) });
  let found: EventWindow;
  if (eventOrigin(recording) !== 'synthesised')
    found = fitted(await recordedWindow(recording, spec, range, task));
  else if (range) found = fitted(await synthesisedBetween(recording, range, threshold, task));
  else {
    const frames = await readFrames(recording, spec.position, spec.eventFrames, task);
    found = { differences: differencesOf(recording, frames, threshold, fit.size) };
  }
  return ablation === 'shuffled' && !('frames' in found) ? { events: shuffleTimes(eventsOf(found)) } : found;
}

/** From this frame to the next, whatever the settings. The last frame has only the interval before it. */
export async function eventsInOwnInterval(
  recording: Recording,
  position: number,
  task: Task,
): Promise<number> {
  const kind = position < recording.frames.count - 1 ? 'after' : 'before';
  if (recording.events) return (await recording.events.ofFrame(position, kind, task)).t.length;
  const frames = await readFrames(recording, position, spanOfWindow(kind), task);
  return differencesOf(recording, frames, 0).at(0)?.count ?? 0;
}
