/** Which events a model gets with a frame: its own window, as the user has moved it or a study spoils it. */

import { type EventWindow, eventsOf, type TimedWindow } from '../backends/backend';
import type { Ablation } from '../contract/settings';
import type { Task } from '../contract/task';
import { delayWithin, shuffleTimes } from '../events/ablation';
import { type Anchor, anchorOf } from '../events/anchored';
import { allocateEvents, type Events, eventsBetween, mergeEvents } from '../events/events';
import { thresholdFor } from '../events/synthesis';
import {
  adjustRange,
  includingEnd,
  rangeAbout,
  type TimeRange,
  type WindowKind,
  windowRange,
} from '../events/window';
import { anchorAt, eventsWithin } from '../formats/anchored-window';
import type { Recording } from '../formats/recording';
import { type Frame, type Size, sameSize } from '../imaging/frame';
import { type InputReach, spanOfWindow } from '../models/reach';
import { foreignPosition } from './foreign-frame';
import { readFrames } from './neighbours';
import { differencesOf, synthesisedBetween } from './synthesised';
import { eventOrigin, hasNeighbours } from './timeline';
import { fitEvents, fitFrame } from './working-size';

export const NO_EVENTS: EventWindow = {
  events: allocateEvents(0),
  anchor: { exposure: rangeAbout(0), window: rangeAbout(0) },
};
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

function isMoved({ windowLength, windowOffsetMs, ablation }: WindowSpec): boolean {
  return windowLength !== 1 || windowOffsetMs !== 0 || ablation === 'delayed';
}

/** A delay is one frame's interval. */
function delayed({ from, to }: TimeRange, { times }: Recording, spec: WindowSpec): TimeRange {
  const previous = windowRange(times, spec.position, 'before');
  const delay = spec.ablation === 'delayed' ? previous.to - previous.from : 0;
  return { from: from - delay, to: to - delay };
}

/** The frame's exposure and window. Synthesised events come from the frames themselves, so they hold nothing of a blur. */
export async function anchorFor(recording: Recording, spec: WindowSpec, task: Task): Promise<Anchor> {
  const { position, window = 'around' } = spec;
  if (eventOrigin(recording) !== 'synthesised') return anchorAt(recording, position, window, spec, task);
  const instant = rangeAbout(recording.times[position]);
  const usual = window === 'exposure' ? instant : windowRange(recording.times, position, window);
  return anchorOf(instant, adjustRange(usual, spec), allocateEvents(0));
}

/** Without a range, the model's own window, which the back end makes from the frames. */
async function synthesisedWindow(
  recording: Recording,
  spec: WindowSpec,
  range: TimeRange | undefined,
  { size }: Fit,
  task: Task,
): Promise<TimedWindow> {
  if (range) return { events: await synthesisedBetween(recording, range, spec.threshold, task) };
  const frames = await readFrames(recording, spec.position, spec.eventFrames, task);
  return { differences: differencesOf(recording, frames, spec.threshold, size) };
}

async function usualWindow(
  recording: Recording,
  spec: WindowSpec & { window: WindowKind },
  fit: Fit,
  task: Task,
): Promise<TimedWindow> {
  const moved = adjustRange(windowRange(recording.times, spec.position, spec.window), spec);
  const range = isMoved(spec) ? delayed(moved, recording, spec) : undefined;
  return eventOrigin(recording) === 'synthesised'
    ? synthesisedWindow(recording, spec, range, fit, task)
    : { events: await recordedWindow(recording, spec, range, task) };
}

/** Delayed events take their anchor along, so that the model gets the past as if it were now. */
async function anchoredWindow(
  recording: Recording,
  spec: WindowSpec,
  fit: Fit,
  task: Task,
): Promise<TimedWindow> {
  const own = await anchorFor(recording, spec, task);
  const hasPast = hasNeighbours(recording) && recording.events?.clock !== 'own';
  const anchor = hasPast
    ? { exposure: delayed(own.exposure, recording, spec), window: delayed(own.window, recording, spec) }
    : own;
  const range = includingEnd(anchor.window);
  if (eventOrigin(recording) === 'synthesised')
    return {
      ...(await synthesisedWindow(recording, spec, isMoved(spec) ? range : undefined, fit, task)),
      anchor,
    };
  const events = await eventsWithin(recording, spec.position, range, task);
  return { events: spec.ablation === 'delayed' && !hasPast ? delayWithin(events) : events, anchor };
}

export async function readWindow(
  recording: Recording,
  spec: WindowSpec,
  fit: Fit,
  task: Task,
): Promise<EventWindow> {
  const { window, ablation } = spec;
  if (ablation === 'foreign') {
    const position = await foreignPosition(recording, spec.position);
    const original = await recording.frames.read(position);
    return readWindow(recording, { ...spec, position, ablation: undefined }, { ...fit, original }, task);
  }
  if (!window) return frameWindow(recording, spec, fit, task);
  const read = await (spec.anchored || window === 'exposure'
    ? anchoredWindow(recording, spec, fit, task)
    : usualWindow(recording, { ...spec, window }, fit, task));
  const found = 'events' in read ? { ...read, events: fitEvents(read.events, fit.original, fit.size) } : read;
  return ablation === 'shuffled' ? { events: shuffleTimes(eventsOf(found)), anchor: found.anchor } : found;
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
