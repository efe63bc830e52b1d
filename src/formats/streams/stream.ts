import type { Task } from '../../contract/task';
import type { Events } from '../../events/events';
import type { TimeRange } from '../../events/window';
import type { Frame, Size } from '../../imaging/frame';
import { listSome } from '../paths';
import type { Report } from '../report';

/** Stands for a coordinate that no sensor has, such as a negative one. */
export const OFF_SENSOR = 0xffff;

export interface EventPiece {
  /** As the file has them: perhaps unsorted, perhaps off the sensor. */
  events: Events;
  /** The same events again, so that an index need not keep them. */
  reread: () => Promise<Events>;
  progress: number;
}

export interface FramePiece {
  time: number;
  exposure?: TimeRange;
  readFrame: () => Promise<Frame>;
  readReference?: () => Promise<Frame>;
  progress: number;
}

export type Piece = EventPiece | FramePiece;

/** One file of events, and perhaps of frames too. Every reader gives this. */
export interface Stream {
  format: string;
  /** Only if the file states it. */
  sensor?: Size;
  hasFrames?: boolean;
  /** The number of events, if the file states it. */
  count?: number;
  /** That of the frame which the events go with, if the file states it. */
  exposure?: () => Promise<TimeRange | undefined>;
  /** From the start of the file, in pieces of bounded size. It may be called more than once. */
  pieces(): AsyncIterable<Piece>;
}

/** When the frames that go with the events were taken. */
export interface FrameTimes extends TimeRange {
  intervalUs: number;
}

export interface ReadContext {
  /** For the opening alone. A stream outlives it. */
  task?: Task;
  frameTimes?: FrameTimes;
  path: string;
  report: Report;
  /** The size of the frames that the events go with, which helps to tell columns apart. */
  frameSize?: Size;
  /** The file holds one frame's events, so it cannot last long. */
  isPerFrame?: boolean;
}

export type StreamReader = (blob: Blob, context: ReadContext) => Promise<Stream>;

export function frameTimesOf(times: readonly number[]): FrameTimes | undefined {
  const [from, to] = [times[0], times[times.length - 1]];
  return to > from ? { from, to, intervalUs: (to - from) / (times.length - 1) } : undefined;
}

export function noteLeftOut({ path, report }: ReadContext, names: string[]): void {
  if (names.length > 0) report.note(`Left out of ${path}: ${listSome(names)}.`);
}

export function noteCutShort({ path, report }: ReadContext): void {
  report.note(`${path} is cut short. Everything whole before the cut was kept.`);
}
