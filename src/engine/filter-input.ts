/** What a filter reads for one position of the timeline. */
import type { FilterSummary } from '../contract/messages';
import type { Task } from '../contract/task';
import { delayWithin, shuffleTimes } from '../events/ablation';
import { type Contrast, thresholdsOf } from '../events/contrast';
import { type Events, eventsBetween } from '../events/events';
import { type Filter, type FilterFrames, type FilterKind, sizeOfFilter } from '../events/filters';
import { includingEnd, middleOf } from '../events/window';
import { readAnchored } from '../formats/anchored-window';
import { estimateContrast } from '../formats/estimate-contrast';
import { exposureOf } from '../formats/exposures';
import { readFilterInput, readSliceInput } from '../formats/filter-steps';
import type { Recording } from '../formats/recording';
import type { Size } from '../imaging/frame';
import type { WindowSpec } from './event-window';
import { foreignPosition } from './foreign-frame';
import { hasNeighbours, sliceRange } from './timeline';
import { fitEvents, fitFrame } from './working-size';

type Read = FilterFrames & { events: Events };

async function readAt(recording: Recording, kind: FilterKind, position: number, task: Task): Promise<Read> {
  if (kind === 'edi') {
    // Without an exposure it reads nothing, and the events pane shows the usual window.
    const { from, to } = await exposureOf(recording, position, task);
    const { events, anchor } = await readAnchored(
      recording,
      position,
      to > from ? 'exposure' : 'around',
      {},
      task,
    );
    return { kind, events, exposure: anchor.exposure, frame: await recording.frames.read(position) };
  }
  return recording.frames.count > 0
    ? { kind, ...(await readFilterInput(recording, position, task)) }
    : { kind, ...(await readSliceInput(recording, sliceRange(recording, position), task)) };
}

function instantOf(read: Read): number {
  return read.kind === 'edi' ? middleOf(read.exposure) : (read.steps.times.at(-1) ?? 0);
}

function fitted(read: Read, size: Size): Read {
  const events = fitEvents(read.events, sizeOfFilter(read), size);
  if (read.kind === 'edi') return { ...read, events, frame: fitFrame(read.frame, size) };
  const frames = read.steps.frames.map((frame) => fitFrame(frame, size));
  return { ...read, events, steps: { ...read.steps, size, frames } };
}

async function ablatedEvents(
  recording: Recording,
  { position, ablation }: WindowSpec,
  own: Read,
  task: Task,
): Promise<Events> {
  if (!ablation) return own.events;
  if (ablation === 'shuffled') return shuffleTimes(own.events);
  if (ablation === 'delayed' && !(hasNeighbours(recording) && position > 0)) return delayWithin(own.events);
  const from = ablation === 'delayed' ? position - 1 : await foreignPosition(recording, position);
  const other = fitted(await readAt(recording, own.kind, from, task), sizeOfFilter(own));
  const shift = Math.round(instantOf(own) - instantOf(other));
  return { ...other.events, t: other.events.t.map((time) => time + shift) };
}

/** At the working size. A filter takes a camera's events, never synthesised ones. */
export async function readFilter(
  recording: Recording,
  spec: WindowSpec,
  kind: FilterKind,
  size: Size,
  task: Task,
): Promise<{ filter: Filter; summary: FilterSummary }> {
  const estimate = await estimateContrast(recording, task);
  const contrast: Contrast = spec.contrast
    ? { ...estimate, threshold: spec.contrast, method: 'user' }
    : estimate;
  const read = fitted(await readAt(recording, kind, spec.position, task), size);
  const events = await ablatedEvents(recording, spec, read, task);
  const { from, to } =
    read.kind === 'edi' ? read.exposure : { from: read.steps.times[0], to: instantOf(read) };
  return {
    filter: {
      ...read,
      events,
      ...(read.kind === 'edi' && { instant: spec.instant }),
      thresholds: thresholdsOf(contrast),
    },
    summary: {
      kind,
      contrast,
      instant: spec.instant,
      spanUs: to - (recording.frames.count > 0 ? from : Math.max(from, sliceRange(recording, 0).from)),
      frames: read.kind === 'edi' ? 1 : read.steps.frames.length,
      eventCount: eventsBetween(events, from, includingEnd({ from, to }).to).t.length,
    },
  };
}
