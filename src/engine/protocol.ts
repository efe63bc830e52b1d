/** What crosses between the page and the engine's worker. */
import type { Census } from '../formats/recording';
import type { Choices, Decision, Question } from '../formats/report';
import type { SourceBlob } from '../formats/source-file';
import type { GpuCounters } from '../gpu/gpu';
import type { Size } from '../imaging/frame';

import type { ModelDraft, ModelForm } from '../inference/added/form';
import type { Manifest, Recipe } from '../inference/manifest';
import type { Scores } from '../metrics/scores';
import type { Progress } from '../tasks/task';
import type { Degradation } from './degrade/settings';

export { OFF_COLOUR, ON_COLOUR } from '../events/picture';
export type {
  Choices,
  Decision,
  Degradation,
  ModelDraft,
  ModelForm,
  Progress,
  Question,
  Recipe,
  Size,
  SourceBlob,
};

export type BackendChoice = 'auto' | 'webgpu' | 'cpu';
export type EventOrigin = 'recorded' | 'simulated' | 'synthesised' | 'none';

export interface ModelSummary
  extends Pick<Manifest, 'id' | 'name' | 'provenance' | 'events' | 'recipe' | 'fixedSize'> {
  /** A number of rounds that the checkpoint does not hold. */
  repeat?: { label: string; count: number };
  /** The model.json of a user's own graphs. */
  json?: string;
  /** Why an added model will not survive a reload. */
  unsaved?: string;
}

/** Where a network's authors publish the checkpoint that its graphs wait for. */
export type Publication = { name: string } & NonNullable<NonNullable<Manifest['checkpoint']>['published']>;

export interface EngineSummary {
  backend: 'webgpu' | 'cpu';
  detail: string;
  models: ModelSummary[];
  publications: Publication[];
}

/** `rest` holds the indices of the dropped files that were no part of a model. */
export type AddResult = { draft: ModelDraft } | { added?: string; rest: number[]; models: ModelSummary[] };

export interface Source {
  files: SourceBlob[];
  choices: Choices;
  degradation?: Degradation;
}

export interface RecordingSummary {
  /** New for every recording, and for every change to how one is read or degraded. */
  id: number;
  name: string;
  format: string;
  isSequence: boolean;
  frames: number;
  /** What the timeline steps through: the frames, or slices of time for events alone. */
  positions: number;
  durationUs?: number;
  sensor?: Size;
  hasPrompt: boolean;
  hasReference: boolean;
  eventOrigin: EventOrigin;
  census?: Census;
  /** The share indexed so far, until all is. */
  indexed?: number;
  decisions: Decision[];
  notes: string[];
}

export type OpenResult = { recording: RecordingSummary } | { question: Question };

export interface RenderRequest {
  model: string;
  frame: number;
  brightness: number;
  /** Take B from the reference instead, where there is one. */
  fromReference: boolean;
  useEvents: boolean;
  /** Changes to the model's own recipe. */
  recipe: Partial<Recipe>;
}

/** One position of the timeline, before restoration. */
export interface MomentSummary extends Size {
  key: string;
  frame: number;
  name: string;
  /** Since the first frame, and until the next. Undefined for stills. */
  timeUs?: number;
  intervalUs?: number;
  /** The frame's own size, if it had to be reduced. */
  reducedFrom?: Size;
  inputMean?: number;
  referenceMean?: number;
  /** Only if it is not the input's, which leaves nothing to score. */
  referenceSize?: string;
  /** Why a neighbouring frame gave no synthesised events. */
  neighbourProblem?: string;
  eventOrigin: EventOrigin;
  eventCount: number;
  eventSpanUs: number;
}

export interface InputPictures {
  input?: ImageBitmap;
  events: ImageBitmap;
  reference?: ImageBitmap;
}

/** How the output on screen was made. */
export interface OutputSummary {
  model: string;
  brightness: number;
  fromReference: boolean;
  usedEvents: boolean;
  recipe: Recipe;
  /** Above 1 only where a fixed size forced tiles, whose joins may show. */
  fixedTiles?: number;
}

export interface Measurement extends Partial<Scores> {
  mean: number;
}

export interface Counters extends Partial<GpuCounters> {
  voxelGrids: number;
  /** By graph file. */
  graphRuns: Record<string, number>;
}

export type Notice = { progress: Progress | undefined } | { recording: RecordingSummary } | { fault: string };
