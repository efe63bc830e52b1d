/** Studies, and the jobs that go through many frames. */
import type { Choices } from '../formats/report';
import type { Region } from '../imaging/frame';
import type { MetricId } from '../metrics/list';
import type { SheetMethod, SheetRow } from '../metrics/sheet';
import type { Recipe } from '../models/recipe';
import type { InputSummary, Measurement, OutputSummary } from './messages';
import type { Ablation, EventOptions, RestoreSettings, Settings } from './settings';

export const ABLATIONS: Record<Ablation | 'none', string> = {
  none: 'No events',
  shuffled: 'Shuffled in time',
  delayed: 'Delayed',
  foreign: 'Another frame’s',
};

/** With its own events first, and then in each of the ablations. */
export function ablationsOf(settings: Settings): RestoreSettings[] {
  const own = { ...settings, useEvents: true };
  const spoiled = (['shuffled', 'delayed', 'foreign'] as const).map((ablation) => ({ ...own, ablation }));
  return [own, { ...own, useEvents: false }, ...spoiled];
}

export interface RunDescription {
  model: { id: string; name: string; weights: string };
  recipe: Recipe;
  usesEvents: boolean;
  eventWindow: object;
  backend?: string;
}

export interface Method extends Omit<SheetMethod, keyof RunDescription>, RunDescription {
  ablation?: Ablation;
  options: EventOptions;
}

export interface VariantOptions {
  region?: Region;
  /** The width of the frame that the region was drawn on. Another model may work at another. */
  regionFrameWidth?: number;
  /** The picture is compared with the one that this gives, in a map magnified by `changeGain`. */
  base?: RestoreSettings;
  changeGain: number;
  /** In place of the picture: the frames' events, the reference frames', or one of the model's own maps. */
  map?: 'raw' | 'reference' | number;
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
  /** One for each method. */
  requests: RestoreSettings[];
  /** The optional metrics. */
  metrics: MetricId[];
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

export interface ScoreRow extends SheetRow {
  model: string;
  /** The recording with its reference, and how to open it again. */
  take: string;
  choices?: Choices;
  frame: number;
  name: string;
  /** A folder of results has a file, and a model a B. */
  file?: string;
  brightness?: number;
  mean: number;
  eventOrigin: string;
  eventsPerSecond?: number;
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
  methods?: Method[];
  /** What is left out, and what else the user should know. */
  skipped?: string;
  note?: string;
  file?: Blob;
}

export type Job = AsyncGenerator<JobUpdate, void, void>;
