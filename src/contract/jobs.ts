/** Studies, and the jobs that go through many frames. */
import type { Choices } from '../formats/report';
import type { Region } from '../imaging/frame';
import type { Mapping } from '../metrics/averages';
import type { Scores } from '../metrics/scores';
import type { InputSummary, Measurement, OutputSummary } from './messages';
import type { RestoreSettings, Settings } from './settings';

export interface VariantOptions {
  region?: Region;
  /** The width of the frame that the region was drawn on. Another model may work at another. */
  regionFrameWidth?: number;
  /** The picture is compared with the one that this gives, in a map magnified by `changeGain`. */
  base?: RestoreSettings;
  changeGain: number;
}

/** One restoration in a study. */
export interface Variant {
  summary: OutputSummary;
  input: InputSummary;
  measurement: Measurement;
  region?: Measurement;
  /** From the study's base, in 8-bit levels. */
  meanChange?: number;
}

export type Scope = 'recording' | 'dataset';

export interface ScoringSpec {
  scope: Scope;
  /** One for each model. */
  requests: Settings[];
  every: number;
  /** The number of an excerpt's first frame, from which its rows count. */
  firstFrame?: number;
}

export interface SubmissionSpec {
  settings: Settings;
  /** The text of the authors' list, for the validation phase. */
  frameList?: string;
}

export interface VideoSpec {
  settings: Settings;
  description: string;
}

export type JobSpec =
  | ({ kind: 'scoring' } & ScoringSpec)
  | ({ kind: 'submission' } & SubmissionSpec)
  | ({ kind: 'video' } & VideoSpec);

export interface ScoreRow extends Scores {
  model: string;
  /** The recording with its reference, and how to open it again. */
  take: string;
  choices?: Choices;
  scene: string;
  mapping: Mapping;
  frame: number;
  name: string;
  brightness: number;
  mean: number;
  eventOrigin: string;
  eventsPerSecond?: number;
  flicker?: number;
  passes: number;
  isReduced: boolean;
  framesAveraged: number;
  direction?: OutputSummary['direction'];
  /** A filter's threshold, whether set or estimated. */
  contrastUsed?: number;
}

/** One step of a long job. */
export interface JobUpdate {
  fraction?: number;
  rows?: ScoreRow[];
  skipped?: string;
  file?: Blob;
}

export type Job = AsyncGenerator<JobUpdate, void, void>;
