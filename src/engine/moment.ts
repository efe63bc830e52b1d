import { allocateEvents } from '../events/events';
import { type WindowKind, windowFrames } from '../events/window';
import type { FrameTrack, Recording } from '../formats/recording';
import { describeSize, type Frame, meanOf, type Size, sameSize } from '../imaging/frame';
import { messageOf, type Task } from '../tasks/task';
import type { EventWindow } from './backends/backend';
import { fitEvents, fitFrame } from './fitting';
import type { MomentSummary } from './protocol';
import { differencesBetween } from './synthesised';
import { eventOrigin, reachPosition, sliceRange } from './timeline';

/** Everything that one position of the timeline gives a model. */
export interface Moment {
  summary: Omit<MomentSummary, 'key'>;
  frame?: Frame;
  reference?: Frame;
  window: EventWindow;
}

export interface MomentSpec {
  position: number;
  window: WindowKind;
  fit(size: Size): Size;
}

export const NO_EVENTS: EventWindow = { events: allocateEvents(0) };

function extentOf(window: EventWindow): Pick<MomentSummary, 'eventCount' | 'eventSpanUs'> {
  if ('events' in window) {
    const { t } = window.events;
    return { eventCount: t.length, eventSpanUs: (t.at(-1) ?? 0) - (t.at(0) ?? 0) };
  }
  const firing = window.differences.filter(({ count }) => count > 0);
  return {
    eventCount: firing.reduce((sum, { count }) => sum + count, 0),
    eventSpanUs: (firing.at(-1)?.last ?? 0) - (firing.at(0)?.first ?? 0),
  };
}

async function sliceMoment(recording: Recording, { position }: MomentSpec, task: Task): Promise<Moment> {
  const range = sliceRange(recording, position);
  const window = recording.events ? { events: await recording.events.between(range, task) } : NO_EVENTS;
  const { width, height } = recording.events?.sensor ?? { width: 1, height: 1 };
  const summary = {
    width,
    height,
    frame: position,
    name: recording.name,
    timeUs: range.from - sliceRange(recording, 0).from,
    intervalUs: range.to - range.from,
    eventOrigin: eventOrigin(recording),
    ...extentOf(window),
  };
  return { summary, window };
}

/** A damaged neighbour costs a frame half its synthesised events, and not the frame itself. */
async function problemWith(frames: FrameTrack, index: number): Promise<string | undefined> {
  if (index < 0 || index >= frames.count) return undefined;
  return frames.read(index).then(() => undefined, messageOf);
}

async function frameMoment(recording: Recording, spec: MomentSpec, task: Task): Promise<Moment> {
  const { position } = spec;
  const { frames, times, events, isSequence } = recording;
  const origin = eventOrigin(recording);
  // A video decodes fastest in order, so the earlier neighbour goes first.
  const neighbours = origin === 'synthesised' ? windowFrames(position, spec.window) : undefined;
  const earlier = neighbours && (await problemWith(frames, neighbours[0]));
  const original = await frames.read(position);
  const size = spec.fit(original);
  const frame = fitFrame(original, size);
  const reference = await recording.reference?.read(position);
  await task.step('Reading events');
  let window = NO_EVENTS;
  const later = neighbours && (await problemWith(frames, neighbours[1]));
  if (events) {
    window = { events: fitEvents(await events.ofFrame(position, spec.window, task), original, size) };
  } else if (neighbours) {
    const readable: [number, number] = [earlier ? position : neighbours[0], later ? position : neighbours[1]];
    window = { differences: await differencesBetween(recording, readable, size) };
  }
  const next = Math.min(position + 1, times.length - 1);
  const summary = {
    ...size,
    frame: position,
    name: frames.name(position),
    timeUs: isSequence ? times[position] - times[0] : undefined,
    intervalUs: isSequence && next > 0 ? times[next] - times[next - 1] : undefined,
    reducedFrom: sameSize(original, size) ? undefined : { width: original.width, height: original.height },
    inputMean: meanOf(frame),
    referenceSize: reference && !sameSize(reference, original) ? describeSize(reference) : undefined,
    neighbourProblem: earlier ?? later,
    referenceMean: reference ? meanOf(reference) : recording.prompts?.[position],
    eventOrigin: origin,
    ...extentOf(window),
  };
  return { summary, frame, window, reference: reference && fitFrame(reference, spec.fit(reference)) };
}

export async function readMoment(recording: Recording, spec: MomentSpec, task: Task): Promise<Moment> {
  await reachPosition(recording, spec.position, task);
  return (recording.frames.count > 0 ? frameMoment : sliceMoment)(recording, spec, task);
}
