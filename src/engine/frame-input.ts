import type { EventWindow } from '../backends/backend';
import type { EventOrigin, InputSummary } from '../contract/messages';
import type { Task } from '../contract/task';
import { anchorOf } from '../events/anchored';
import { COLOUR } from '../events/colour-events';
import { BYTES_PER_EVENT } from '../events/events';
import { type Filter, filterNeedsFrames } from '../events/filters';
import { extentOfDifferences } from '../events/synthesis';
import { adjustRange, withLength } from '../events/window';
import { exposureOf } from '../formats/exposures';
import type { Recording } from '../formats/recording';
import { bytesOf, describeSize, type Frame, meanOf, type Size, sameSize } from '../imaging/frame';
import { spanOfInput } from '../models/reach';
import { NO_EVENTS, readWindow, type WindowSpec } from './event-window';
import { readFilter } from './filter-input';
import { readFrames } from './neighbours';
import { eventOrigin, hasNeighbours, sliceRange, waitForPosition } from './timeline';
import { fitEvents, fitFrame } from './working-size';

/** Everything that one position of the timeline gives a model. */
export interface FrameInput {
  summary: InputSummary;
  frame?: Frame;
  /** The frames that the model sees, in order of time, with this one among them. */
  frames: Frame[];
  /** As the model is to take it: of no length if sharpening is off, or the events are synthesised. */
  exposureUs: number;
  reference?: Frame;
  window: EventWindow;
  filter?: Filter;
}

/** The size at which a frame of that size is restored. */
type Fit = (size: Size) => Size;

export function scorableReference({ reference, summary }: FrameInput): Frame | undefined {
  return summary.referenceSize ? undefined : reference;
}

/** Neighbouring frames are counted with their own inputs. Colour events make a grid of 30 planes. */
export function bytesOfInput({ frame, reference, window, summary }: FrameInput): number {
  const events =
    'frames' in window
      ? 4 * COLOUR.CHANNELS * summary.width * summary.height
      : BYTES_PER_EVENT * (summary.eventCount ?? 0);
  return [frame, reference].reduce((bytes, each) => bytes + (each ? bytesOf(each) : 0), events);
}

function extentOf(window: EventWindow): Pick<InputSummary, 'eventCount' | 'eventSpanUs' | 'colourEvents'> {
  if ('frames' in window) {
    return { colourEvents: { frames: window.frames.filter(Boolean).length, threshold: window.threshold } };
  }
  if ('events' in window) {
    const { t } = window.events;
    return { eventCount: t.length, eventSpanUs: (t.at(-1) ?? 0) - (t.at(0) ?? 0) };
  }
  const { count, first, last } = extentOfDifferences(window.differences);
  return { eventCount: count, eventSpanUs: last - first };
}

async function readSlice(recording: Recording, spec: WindowSpec, fit: Fit, task: Task): Promise<FrameInput> {
  const { position } = spec;
  const range = sliceRange(recording, position);
  const moved = adjustRange(range, spec);
  const sensor = recording.events?.sensor ?? { width: 1, height: 1 };
  const { width, height } = fit(sensor);
  const filtered =
    spec.filter && !filterNeedsFrames(spec.filter)
      ? await readFilter(recording, spec, spec.filter, { width, height }, task)
      : undefined;
  const recorded = filtered ? undefined : await recording.events?.between(moved, task);
  const events = filtered?.filter.events ?? (recorded && fitEvents(recorded, sensor, { width, height }));
  const window = events ? { events, anchor: anchorOf(withLength(moved, 0), moved, events) } : NO_EVENTS;
  const summary = {
    width,
    height,
    frame: position,
    name: recording.name,
    timeUs: range.from - sliceRange(recording, 0).from,
    intervalUs: range.to - range.from,
    reducedFrom: sameSize(sensor, { width, height }) ? undefined : sensor,
    eventOrigin: eventOrigin(recording),
    filter: filtered?.summary,
    ...extentOf(window),
  };
  return { summary, frames: [], exposureUs: 0, window, filter: filtered?.filter };
}

function originFor(recording: Recording, { window }: WindowSpec): EventOrigin {
  if (window) return eventOrigin(recording);
  return hasNeighbours(recording) ? 'synthesised' : 'none';
}

/** Where a frame is missing or of another size, the nearest on the way to `own` stands in. */
function withStandIns(found: (Frame | undefined)[], at: number, own: Frame): Frame[] {
  const nearest = (index: number): Frame => {
    const frame = index === at ? own : found[index];
    return frame && sameSize(frame, own) ? frame : nearest(index + Math.sign(at - index));
  };
  return found.map((_, index) => nearest(index));
}

async function readFrame(recording: Recording, spec: WindowSpec, fit: Fit, task: Task): Promise<FrameInput> {
  const { position } = spec;
  const { frames, times, isSequence } = recording;
  const origin = originFor(recording, spec);
  // Before the frame itself, so that a video is decoded in order.
  const span = origin === 'synthesised' ? spanOfInput(spec) : spec.frames;
  const { found, problem } = await readFrames(recording, position, span, task);
  const original = found[span.before] ?? (await frames.read(position));
  const size = fit(original);
  const seen = withStandIns(found, span.before, original)
    .slice(span.before - spec.frames.before, span.before + 1 + spec.frames.after)
    .map((each) => fitFrame(each, size));
  const frame = seen[spec.frames.before];
  await task.step('Reading events');
  const filtered = spec.filter && (await readFilter(recording, spec, spec.filter, size, task));
  const window =
    filtered && recording.events
      ? { events: filtered.filter.events }
      : await readWindow(recording, spec, { original, size }, task);
  const reference = await recording.reference?.read(position);
  const { from, to } = await exposureOf(recording, position, task);
  const next = Math.min(position + 1, times.length - 1);
  const summary = {
    width: size.width,
    height: size.height,
    frame: position,
    name: frames.name(position),
    timeUs: isSequence ? times[position] - times[0] : undefined,
    intervalUs: isSequence && next > 0 ? times[next] - times[next - 1] : undefined,
    exposure: { lengthUs: to - from, source: recording.exposures?.source ?? 'unknown' },
    reducedFrom: sameSize(original, size) ? undefined : { width: original.width, height: original.height },
    inputMean: meanOf(frame),
    referenceSize: reference && !sameSize(reference, original) ? describeSize(reference) : undefined,
    neighbourProblem: problem,
    referenceMean: reference ? meanOf(reference) : recording.prompts?.[position],
    eventOrigin: origin,
    hasEmptyGrid: !spec.window && origin === 'none',
    filter: filtered?.summary,
    ...extentOf(window),
  };
  return {
    summary,
    frame,
    frames: seen,
    exposureUs: spec.sharpen === false || origin === 'synthesised' ? 0 : to - from,
    window,
    filter: filtered?.filter,
    reference: reference && fitFrame(reference, fit(reference)),
  };
}

export async function readFrameInput(
  recording: Recording,
  spec: WindowSpec,
  fit: Fit,
  task: Task,
): Promise<FrameInput> {
  // The next frame's time ends this frame's interval.
  await waitForPosition(recording, spec.position, Math.max(spanOfInput(spec).after, 1), task);
  return recording.frames.count > 0
    ? readFrame(recording, spec, fit, task)
    : readSlice(recording, spec, fit, task);
}
