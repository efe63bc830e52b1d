import type { Task } from '../../contract/task';
import { windowRange } from '../../events/window';
import { FileError } from '../errors';
import { exposuresAmongEvents, listedExposures } from '../exposures';
import { cachedFrames } from '../frame-cache';
import { nameOf } from '../paths';
import type { EventTrack, Recording } from '../recording';
import type { Report } from '../report';
import type { SourceFile } from '../source-file';
import { Aligner } from './aligner';
import { EventIndex, withAligner } from './event-index';
import { openStream } from './file-stream';
import { samplePieces } from './sample';

/** Up to this size, events are indexed before the recording opens, so any fault refuses it. */
const INDEXED_AT_ONCE_BYTES = 32 * 2 ** 20;

export async function finishIfSmall(index: EventIndex, bytes: number, task: Task): Promise<void> {
  if (bytes > INDEXED_AT_ONCE_BYTES) return;
  try {
    await index.until(() => false, task);
  } finally {
    index.stop();
  }
  if (index.failure) throw index.failure;
}

export function timedEvents(index: EventIndex, aligner: Aligner, times: readonly number[]): EventTrack {
  return {
    origin: 'recorded',
    clock: 'shared',
    get sensor() {
      return aligner.sensor;
    },
    between: (range, task) => index.between(range, task),
    ofFrame: (frame, window, task) => index.between(windowRange(times, frame, window), task),
  };
}

/** A recording that is one file: events, and the frames that it holds, if any. */
export async function openStreamRecording(file: SourceFile, report: Report, task: Task): Promise<Recording> {
  const stream = await openStream(file, { report, task });
  let index: EventIndex | undefined;
  const close = (): void => index?.stop();
  try {
    const { sample, frame } = await samplePieces(stream.pieces(), stream.hasFrames ?? false, task);
    const frameSize = frame && { width: frame.width, height: frame.height };
    const aligner = new Aligner({ path: file.path, sample, sensor: stream.sensor, frameSize }, report);
    index = new EventIndex(withAligner(stream.pieces(), aligner), frame !== undefined, report, stream.count);
    const { frameTimes, frameExposures, census } = index;
    await finishIfSmall(index, file.size, task);
    await index.until(() => (frame ? frameTimes.length > 1 : census.count > 0), task);
    if (!frame && census.count === 0)
      throw (
        index.failure ??
        new FileError(
          file.path,
          census.dropped > 0 ? 'all its events lie off the sensor' : 'it holds no events and no frames',
        )
      );
    if (sample.t.length === 0 && frame) report.note(`${file.path} holds frames, but no events.`);
    const { references } = index;
    const events = sample.t.length > 0 || !frame ? timedEvents(index, aligner, frameTimes) : undefined;
    const stated = frameExposures.some(Boolean) ? listedExposures('camera', frameExposures) : undefined;
    return {
      name: nameOf(file.path),
      format: stream.format,
      isSequence: true,
      frames: cachedFrames(index.frames, { decodesAhead: true }),
      reference: references && cachedFrames(references),
      times: frameTimes,
      exposures:
        events && frameTimes.length === 1
          ? exposuresAmongEvents({ events, stated, otherwise: 'span', shiftUs: () => aligner.timeShiftUs })
          : stated,
      events,
      index,
      close,
    };
  } catch (error) {
    close();
    throw error;
  }
}
