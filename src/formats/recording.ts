import type { Task } from '../contract/task';
import type { Contrast } from '../events/contrast';
import type { Events } from '../events/events';
import type { TimeRange, WindowKind } from '../events/window';
import type { Frame, Size } from '../imaging/frame';
import type { Mapping } from '../metrics/averages';

/** The spacing given to frames that have no times of their own: 25 a second. */
export const NOMINAL_INTERVAL_US = 40_000;

export interface FrameTrack {
  readonly count: number;
  name(index: number): string;
  read(index: number): Promise<Frame>;
}

/** Both reads give new memory, which the caller may keep or transfer. */
export interface EventTrack {
  readonly origin: 'recorded' | 'simulated';
  /**
   * `shared`: the events of all frames lie on the clock of the frames' times, so `between` reads any window.
   * `own`: each frame's events have a clock of their own, and only `ofFrame` tells whose they are.
   */
  readonly clock: 'shared' | 'own';
  /** The events' own size, before any scaling to the frames. */
  readonly sensor?: Size;
  /** Where it is known, and need not be estimated. */
  readonly contrast?: Contrast;
  between(range: TimeRange, task: Task): Promise<Events>;
  ofFrame(frame: number, window: WindowKind, task: Task): Promise<Events>;
}

export const EXPOSURE_SOURCES = [
  'camera',
  'names',
  'list',
  'eventFile',
  'events',
  'unknown',
  'user',
  'shutter',
] as const;
export type ExposureSource = (typeof EXPOSURE_SOURCES)[number];

/** Read it through `exposureOf`, which also places a frame that has none. */
export interface ExposureTrack {
  readonly source: ExposureSource;
  /** From start to end, on the clock of the frame's events. */
  of(frame: number, task: Task): Promise<TimeRange | undefined>;
}

export interface Census {
  count: number;
  on: number;
  /** Events left out because they lay off the sensor. */
  dropped: number;
  first: number;
  last: number;
}

/** The reading of a recording's files from end to end, in the background. */
export interface Indexing {
  readonly census: Census;
  /** From 0 to 1, and undefined once it has ended. */
  readonly progress: number | undefined;
  /** Whether the list of frames grows as it goes. */
  readonly findsFrames: boolean;
  /** Resolves when the condition holds, or when indexing has ended. */
  until(condition: () => boolean, task: Task): Promise<void>;
  watch(listener: () => void): void;
  stop(): void;
}

/** A recording of SEE-600K and the normal one that it is paired with. */
export interface SeePair {
  group: string;
  input: string;
  reference: string;
  mapping?: Mapping;
}

/** Every source takes this one form, and is read on demand. */
export interface Recording {
  name: string;
  /** Its folder in the drop, or its file without the extension. */
  path?: string;
  format: string;
  /** False for unrelated stills, between which no events may be made. */
  isSequence: boolean;
  /** A sequence whose frames may not be read together. */
  framesStandAlone?: boolean;
  frames: FrameTrack;
  /** Each frame's time in microseconds, on the events' clock. */
  times: readonly number[];
  exposures?: ExposureTrack;
  reference?: FrameTrack;
  /** Each frame's B, where a data set gives it in place of the reference. */
  prompts?: readonly number[];
  see?: SeePair;
  /** Where an excerpt's first frame lay in the whole recording. */
  firstFrame?: number;
  /** A running camera. Each of its bursts is a recording that follows on from the last. */
  camera?: number;
  events?: EventTrack;
  index?: Indexing;
  notes?: string[];
  close?(): void;
}

export function nominalTimes(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index * NOMINAL_INTERVAL_US);
}

export function noSuchFrame(frame: number, count: number, first = 0): Error {
  return new Error(`There is no frame ${frame}: this recording's run from ${first} to ${first + count - 1}.`);
}
