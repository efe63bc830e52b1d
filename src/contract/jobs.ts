/** What crosses between the page and the lab's part of the worker. */
import type { Choices } from '../formats/report';
import type { Mapping } from '../metrics/averages';
import type { Scores } from '../metrics/scores';
import type { InputSummary, Measurement, OutputSummary } from './messages';
import type { Settings } from './settings';

/** A picture with the numbers behind it, for the readout under the cursor. */
export interface ValueMap {
  bitmap: ImageBitmap;
  values: Float32Array<ArrayBuffer>;
}

export interface Overlays {
  error?: ValueMap;
  inputClipping?: ImageBitmap;
  outputClipping?: ImageBitmap;
}

export interface Analysis {
  /** Of the region, if there is one. */
  histograms: Partial<Record<'input' | 'output' | 'reference', Uint32Array[]>>;
  region?: Measurement;
}

export interface Variant {
  bitmap: ImageBitmap;
  summary: OutputSummary;
  moment: Omit<InputSummary, 'key'>;
  measurement: Measurement;
  region?: Measurement;
  /** From the study's first variant, in 8-bit levels. */
  change?: ValueMap & { mean: number };
}

export type Scope = 'recording' | 'dataset';

export interface ScoringSpec {
  scope: Scope;
  /** One for each model. */
  requests: Settings[];
  every: number;
}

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
}

/** One step of a long job. */
export interface JobUpdate {
  fraction?: number;
  rows?: ScoreRow[];
  skipped?: string;
  file?: Blob;
}

export type Job = AsyncGenerator<JobUpdate, void, void>;
