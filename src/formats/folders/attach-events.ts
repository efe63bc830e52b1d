import type { Task } from '../../contract/task';
import { lowerBound } from '../../events/events';
import { type TimeRange, windowRange } from '../../events/window';
import type { Size } from '../../imaging/frame';
import { FileError } from '../errors';
import { exposuresAmongEvents } from '../exposures';
import type { EventTrack, ExposureTrack, Recording } from '../recording';
import type { Report } from '../report';
import type { SourceFile } from '../source-file';
import { type Aligner, timeShiftOf } from '../streams/aligner';
import { EventIndex } from '../streams/event-index';
import { frameTimesOf, type ReadContext } from '../streams/stream';
import { finishIfSmall, timedEvents } from '../streams/stream-recording';
import { EventFiles } from './event-files';
import { ownEvents } from './own-events';
import type { Pairing } from './pairing';

const LEAST_SHARE_COVERED = 0.01;

interface Parts {
  eventFiles: EventFiles;
  index: EventIndex;
  aligner: Aligner;
  times: readonly number[];
}

async function trackOf(pairing: Pairing, parts: Parts, report: Report, task: Task): Promise<EventTrack> {
  const { eventFiles, index, aligner, times } = parts;
  const timed = timedEvents(index, aligner, times);
  if (pairing.by === 'range') {
    const between: EventTrack['between'] = (range, reading) => {
      const overlaps = ({ from, to }: TimeRange): boolean =>
        from + aligner.timeShiftUs < range.to && to + aligner.timeShiftUs > range.from;
      return eventFiles.read(
        pairing.files.filter((_, i) => overlaps(pairing.ranges[i])),
        reading,
        range,
      );
    };
    return {
      ...timed,
      between,
      ofFrame: (frame, window, reading) => between(windowRange(times, frame, window), reading),
    };
  }
  if (pairing.by !== 'frame') return timed;
  const own = await ownEvents(pairing, eventFiles, times, report, task);
  return {
    ...timed,
    ...own,
    async between(range, reading) {
      if (own.clock === 'shared' && Number.isFinite(range.to - range.from)) {
        // A file lies within an interval of its frame, so a window need not wait for the index.
        const [first, end] = [range.from, range.to].map((time) =>
          lowerBound(times, time - aligner.timeShiftUs),
        );
        return eventFiles.read(pairing.own.slice(Math.max(first - 1, 0), end + 1).flat(), reading, range);
      }
      // Each file may have a clock of its own, so any of them can hold events in the range.
      await index.until(() => false, reading);
      return index.between(range, reading);
    },
  };
}

/** Each frame in the middle of its share of the events. */
function spreadTimes({ census: { first, last } }: EventIndex, count: number, shiftUs: number): number[] {
  return Array.from({ length: count }, (_, frame) =>
    Math.round(first - shiftUs + ((frame + 0.5) * (last - first)) / count),
  );
}

/** The frames' times on the events' clock. */
function sharedClock(
  { census, progress }: EventIndex,
  times: readonly number[],
  shiftUs: number,
  report: Report,
): readonly number[] {
  // Judged without the user's time shift, which would otherwise cancel itself.
  const first = census.first - shiftUs;
  const endsBefore = progress === undefined && census.last - shiftUs < windowRange(times, 0, 'around').from;
  const startsAfter = first >= windowRange(times, times.length - 1, 'around').to;
  if (census.count === 0 || !(endsBefore || startsAfter)) return times;
  const clocks = report.decide({
    id: 'clocks',
    label: 'Clocks',
    options: { together: 'Start the frames with the first event', keep: 'Keep both as they are' },
    inferred: {
      ask: `The frames start at ${times[0]} µs and the events at ${first} µs, and they share no time. How do they line up?`,
    },
  });
  return clocks === 'keep' ? times : times.map((time) => time - times[0] + first);
}

/** Exposures go with their frames to the events' clock. */
function movedExposures(
  { exposures, times: before }: Recording,
  times: readonly number[],
): ExposureTrack | undefined {
  if (!exposures || times === before) return exposures;
  return {
    source: exposures.source,
    async of(frame, task) {
      const exposure = await exposures.of(frame, task);
      const shift = times[frame] - before[frame];
      return exposure && { from: exposure.from + shift, to: exposure.to + shift };
    },
  };
}

function exposuresInFiles(pairing: Pairing, eventFiles: EventFiles): ExposureTrack | undefined {
  if (pairing.by !== 'frame') return undefined;
  return { source: 'eventFile', of: (frame, task) => eventFiles.exposureIn(pairing.own[frame], task) };
}

/** SDE's files run from one frame to the next, and so may those of any frames that have times. */
function unstatedExposure(pairing: Pairing, frames: number): 'span' | 'start' | 'middle' {
  if (pairing.by !== 'frame' || frames === 1) return 'span';
  if (pairing.isSde) return 'start';
  return pairing.isTimed ? 'middle' : 'span';
}

/** What the frames' times say about how long an event file lasts. */
function timing(
  pairing: Pairing,
  times: readonly number[],
  areMany: boolean,
): Pick<ReadContext, 'isPerFrame' | 'frameTimes'> {
  const isPerFrame = areMany && (pairing.by === 'frame' || pairing.by === 'range');
  const isTelling =
    pairing.by === 'frame' ? pairing.isTimed && isPerFrame : pairing.by === 'time' && !areMany;
  return { isPerFrame, frameTimes: isTelling ? frameTimesOf(times) : undefined };
}

/** The events check the frames' unit of time, as the frames check theirs. */
function noteIfBrief({ census, progress }: EventIndex, times: readonly number[], report: Report): void {
  const [events, frames] = [census.last - census.first, times[times.length - 1] - times[0]];
  if (progress === undefined && events < LEAST_SHARE_COVERED * frames)
    report.note(`The events last ${events} µs and the frames ${frames} µs. Check both units of time.`);
}

/** One frame's interval may be quiet. A stream for all the frames that holds nothing is a faulty export. */
function assertMayBeEmpty({ by, files }: Pairing, { failure, census }: EventIndex, report: Report): void {
  const problem = census.dropped > 0 ? 'all its events lie off the frames' : 'it holds no events';
  if (by === 'time' || by === 'spread') throw failure ?? new FileError(files[0].path, problem);
  report.note(`${files[0].path} was read, but ${problem}.`);
}

/** The recording with the event files that lay beside its frames. */
export async function attachEvents(
  base: Recording,
  pairing: Pairing,
  report: Report,
  task: Task,
): Promise<Recording> {
  const { files } = pairing;
  // Unrelated stills may each have another size.
  const own = pairing.by === 'frame' && !base.isSequence ? pairing.own : [];
  const frameOf = new Map(
    own.flatMap((list, frame) => list.map((file): [SourceFile, number] => [file, frame])),
  );
  const sizeAt = (frame: number): Promise<Size> =>
    base.frames.read(frame).then(({ width, height }) => ({ width, height }));
  const firstSize = await sizeAt(0);
  const areMany = files.length > 1 && base.frames.count > 1;
  const areStills = own.length > 1;
  const context = timing(pairing, base.times, areMany);
  const eventFiles = new EventFiles({
    report,
    areMany,
    frameSizeOf: async (file) => (frameOf.get(file) ? sizeAt(frameOf.get(file) ?? 0) : firstSize),
    ownReportOf(file) {
      const still = areStills ? report.ofStill(frameOf.get(file) ?? 0) : report;
      return still === report ? undefined : still;
    },
    context,
  });
  let index: EventIndex | undefined;
  const close = (): void => {
    index?.stop();
    base.close?.();
  };
  try {
    // What is inferred holds for all the files, so it is inferred from a telling one.
    const telling = files.slice(0, 16).reduce((a, b) => (b.size > 2 * a.size ? b : a));
    const decided = report.decisions.length;
    const { stream, aligner } = await eventFiles.openAsInferred(telling, task);
    const count = files.length === 1 ? stream.count : 0;
    index = new EventIndex(eventFiles.pieces(files), false, report, count, context.isPerFrame);
    await finishIfSmall(
      index,
      files.reduce((bytes, { size }) => bytes + size, 0),
      task,
    );
    const { census } = index;
    await index.until(() => pairing.by !== 'spread' && (pairing.by !== 'time' || census.count > 0), task);
    if (areStills) report.keepApart(decided);
    if (index.progress === undefined && census.count === 0) assertMayBeEmpty(pairing, index, report);
    let { times } = base;
    if (pairing.by === 'spread') times = spreadTimes(index, times.length, aligner.timeShiftUs);
    if (pairing.by === 'time') times = sharedClock(index, times, aligner.timeShiftUs, report);
    if (pairing.by === 'time') noteIfBrief(index, times, report);
    const events = await trackOf(pairing, { eventFiles, index, aligner, times }, report, task);
    const format = pairing.by === 'range' ? 'SEE-600K' : `${base.format} with ${eventFiles.format} events`;
    const stated = movedExposures(base, times) ?? (stream.exposure && exposuresInFiles(pairing, eventFiles));
    const exposures =
      events.clock === 'own' || times.length === 1
        ? exposuresAmongEvents({
            events,
            stated,
            otherwise: unstatedExposure(pairing, times.length),
            shiftUs: (frame) => (areStills ? timeShiftOf(report.ofStill(frame)) : aligner.timeShiftUs),
          })
        : stated;
    return { ...base, format, times, exposures, events, index, close };
  } catch (error) {
    close();
    throw error;
  }
}
