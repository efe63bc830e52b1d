import type { Task } from '../../contract/task';
import { eventsBetween } from '../../events/events';
import { windowFrames, windowRange } from '../../events/window';
import type { EventTrack } from '../recording';
import type { Report } from '../report';
import type { EventFiles } from './event-files';
import type { Pairing } from './pairing';

type ByFrame = Extract<Pairing, { by: 'frame' }>;

/** Whether a file's events lie around its frame's time. Some tools start every file from zero. */
async function sharesClock(
  { own }: ByFrame,
  eventFiles: EventFiles,
  times: readonly number[],
  task: Task,
): Promise<boolean> {
  const frame = own.findLastIndex((list, index) => list.length > 0 && index < 8);
  if (frame < 0) return false;
  const events = await eventFiles.read(own[frame], task);
  const { from, to } = windowRange(times, frame, 'around');
  return 2 * eventsBetween(events, from, to).t.length > events.t.length;
}

/** How a frame that has event files of its own gets its window. */
export async function ownEvents(
  pairing: ByFrame,
  eventFiles: EventFiles,
  times: readonly number[],
  report: Report,
  task: Task,
): Promise<Pick<EventTrack, 'clock' | 'ofFrame'>> {
  const { own, isSde, isTimed } = pairing;
  const read = (
    first: number,
    end: number,
    reading: Task,
    range?: { from: number; to: number },
  ): ReturnType<EventTrack['ofFrame']> =>
    eventFiles.read(own.slice(Math.max(first, 0), end).flat(), reading, range);
  const isShared = async (): Promise<boolean> =>
    isTimed && own.length > 1 && sharesClock(pairing, eventFiles, times, task);
  if (isSde) {
    return {
      clock: (await isShared()) ? 'shared' : 'own',
      ofFrame: (frame, window, reading) => read(...windowFrames(frame, window), reading),
    };
  }
  const isByTime =
    isTimed &&
    own.length > 1 &&
    report.decide({
      id: 'window',
      label: "A frame's events",
      options: { time: "The model's window, by time", own: 'Its own file' },
      inferred: (await isShared()) ? 'time' : 'own',
    }) === 'time';
  return isByTime
    ? {
        clock: 'shared',
        ofFrame: (frame, window, reading) =>
          read(frame - 1, frame + 2, reading, windowRange(times, frame, window)),
      }
    : { clock: 'own', ofFrame: (frame, _, reading) => read(frame, frame + 1, reading) };
}
