/** When each frame's shutter was open: what the files state, what stands in for that, and the user's correction. */

import type { Task } from '../contract/task';
import { rangeAbout, type TimeRange, withLength } from '../events/window';
import type { EventTrack, ExposureSource, ExposureTrack, Recording } from './recording';
import type { Report } from './report';

export const EXPOSURE_LABELS: Record<ExposureSource, string> = {
  camera: 'As the camera recorded it',
  names: "From the frames' names",
  list: 'From the list of times',
  eventFile: "The event file's start and end",
  events: "The span of the frame's events",
  unknown: 'Unknown, so of no length',
  user: 'Set by you',
  shutter: "Degrade's shutter",
};

/** On the clock of the frame's events. Its middle is the frame's instant, and it may have no length. */
export async function exposureOf(
  { exposures, times }: Pick<Recording, 'exposures' | 'times'>,
  frame: number,
  task: Task,
): Promise<TimeRange> {
  return (await exposures?.of(frame, task)) ?? rangeAbout(times[frame]);
}

/** The list may still be growing. */
export function listedExposures(
  source: ExposureSource,
  list: readonly (TimeRange | undefined)[],
): ExposureTrack {
  return { source, of: (frame) => Promise.resolve(list[frame]) };
}

/** A start and an end that a file gives, unless they cannot be an exposure. */
export function statedExposure(from: number, to: number): TimeRange | undefined {
  return Number.isFinite(to - from) && to >= from ? { from, to } : undefined;
}

interface OwnClock {
  events: Pick<EventTrack, 'ofFrame'>;
  stated?: ExposureTrack;
  /** What a frame that states no exposure takes: its events' span, or an instant at their start or middle. */
  otherwise: 'span' | 'start' | 'middle';
  /** The user's shift of the events, which would otherwise carry the exposure with it. */
  shiftUs?: (frame: number) => number;
}

/** For frames that only their own events can place. A stated exposure on another clock keeps its length. */
export function exposuresAmongEvents({ events, stated, otherwise, shiftUs }: OwnClock): ExposureTrack {
  return {
    source: stated?.source ?? (otherwise === 'span' ? 'events' : 'unknown'),
    async of(frame, task) {
      const exposure = await stated?.of(frame, task);
      const { t } = await events.ofFrame(frame, 'after', task);
      if (t.length === 0) return exposure;
      const shift = shiftUs?.(frame) ?? 0;
      const span = { from: t[0] - shift, to: t[t.length - 1] - shift };
      if (exposure) {
        const isAmong = exposure.from <= span.to && exposure.to >= span.from;
        return isAmong ? exposure : withLength(span, exposure.to - exposure.from);
      }
      if (otherwise === 'span') return span;
      return otherwise === 'start' ? rangeAbout(span.from) : withLength(span, 0);
    },
  };
}

/** Every frame's exposure gets this length, about the same instant. */
export function withExposureLength(recording: Recording, lengthUs: number): Recording {
  if (!(lengthUs >= 0 && lengthUs < Infinity)) throw new Error('An exposure must last 0 ms or more.');
  const of: ExposureTrack['of'] = async (frame, task) =>
    withLength(await exposureOf(recording, frame, task), lengthUs);
  return { ...recording, exposures: { source: 'user', of } };
}

export const EXPOSURE_DECISIONS = ['exposure', 'exposureLength'];

function withChosenExposure(recording: Recording, report: Report): Recording {
  const source = recording.exposures?.source ?? 'unknown';
  const choice = report.decide({
    id: 'exposure',
    label: 'Exposure',
    options: { found: EXPOSURE_LABELS[source], none: 'Of no length', set: 'A length that you set' },
    inferred: 'found',
  });
  if (choice === 'found') return recording;
  const lengthMs = choice === 'set' ? report.amount('exposureLength', 'Exposure (ms)') : 0;
  return withExposureLength(recording, Math.round(1000 * lengthMs));
}

/** Only events make use of an exposure, so without them there is nothing to decide. */
export function decideExposure(recording: Recording, report: Report): Recording {
  const { count } = recording.frames;
  if (!recording.events || count === 0) return recording;
  const decided = report.decisions.length;
  const common = withChosenExposure(recording, report);
  if (recording.isSequence || count === 1) return common;
  const stills = recording.times.map((_, frame) => {
    const own = report.ofStill(frame);
    return own === report ? common : withChosenExposure(recording, own);
  });
  const setsLength = stills.some(({ exposures }) => exposures?.source === 'user');
  if (setsLength) report.amount('exposureLength', 'Exposure (ms)');
  report.keepApart(decided);
  if (!setsLength) return common;
  const of: ExposureTrack['of'] = (frame, task) => exposureOf(stills[frame], frame, task);
  return { ...common, exposures: { source: 'user', of } };
}
