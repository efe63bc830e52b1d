/** What crosses between the page and the engine's worker. */
import type { Contrast } from '../events/contrast';
import type { FilterKind } from '../events/filters';
import type { Dropped } from '../formats/open';
import type { Census, ExposureSource } from '../formats/recording';
import type { Choices, Decision } from '../formats/report';
import type { SourceBlob } from '../formats/source-file';
import type { GpuCounters } from '../gpu/counters';
import type { Frame, Size } from '../imaging/frame';
import type { Scores } from '../metrics/scores';
import type { ModelDraft, ModelForm } from '../models/import/form';
import type { Manifest } from '../models/manifest';
import type { About, ModelGroup } from '../models/model';
import type { Direction, Recipe } from '../models/recipe';
import type { StoredModel } from '../models/stored-model';
import type { Degradation } from './degradation';
import type { EventOrigin } from './event-origin';
import type { Unreadable } from './records';
import type { Progress } from './task';
import type { ViewSettings } from './view-settings';

export type { Choices, Decision, Degradation, ModelDraft, ModelForm, Size, SourceBlob };

/** `failed` is the CPU, for want of a GPU that works. */
export type BackendChoice = 'auto' | 'webgpu' | 'cpu' | 'failed';

export interface StartOptions {
  backend: BackendChoice;
  /** For the CPU path. */
  threads?: number;
  unsaved: StoredModel[];
  /** The name of the Web Lock that the worker holds for as long as it lives. */
  lock: string;
  /** That of an engine on the GPU whose page was never closed or hidden. If it is free, that page died. */
  lastGpuLock?: string;
}

export type { EventOrigin };

export interface ModelSummary
  extends Pick<
    Manifest,
    | 'id'
    | 'name'
    | 'provenance'
    | 'events'
    | 'frames'
    | 'state'
    | 'filter'
    | 'fixedSize'
    | 'cascade'
    | 'shows'
  > {
  group: ModelGroup;
  about?: About;
  /** Its own, before any change. */
  recipe: Recipe;
  /** What its repeated stage's runs are called. */
  stepsLabel?: string;
  /** Whether it holds one network for brightening and one for darkening. */
  hasBranches: boolean;
  isNetwork: boolean;
  needsFrames: boolean;
  takesB: boolean;
  /** A number of rounds that the checkpoint does not hold. */
  repeat?: { label: string; count: number };
  /** The model.json of a user's own graphs. */
  json?: string;
  /** Why an added model will not survive a reload. */
  unsaved?: string;
  /** It tells an added model from one that replaces it under the same id. */
  addedAt?: number;
  /** The addresses of the bundled graphs that it may need. */
  downloads?: string[];
}

/** Where a network's authors publish the checkpoint that its graphs wait for. */
export type Publication = { name: string } & NonNullable<NonNullable<Manifest['checkpoint']>['published']>;

export interface ModelList {
  models: ModelSummary[];
  unreadable: Unreadable[];
  /** The added models that storage refused. A new engine gets them from the page. */
  unsaved: StoredModel[];
  publications: Publication[];
  /** For each of LPIPS's networks, the addresses of the files that it lacks. */
  lpipsLacks: Record<string, string[]>;
}

/** Files that may be results, or the weights of a metric. `as` says which, where the user has. */
export type Attachment = Pick<Dropped, 'files' | 'tree'> & {
  as?: 'results' | 'weights';
  /** The one that holds the results, if the drop has several methods' folders. */
  folder?: string;
};

export interface Attached {
  /** `lacks` names the open recording's frames that have no picture. */
  results: { id: string; name: string; pictures: number; lacks: string[] }[];
  /** The indices of the files that were LPIPS's. */
  weights: number[];
}

/** A model that was removed, as it was stored. */
export interface RemovedModel {
  record: StoredModel;
  /** Why it did not open, if it did not. */
  reason?: string;
}

export interface EngineSummary extends ModelList {
  backend: 'webgpu' | 'cpu';
  detail: string;
  isSoftware: boolean;
  threads?: number;
}

/** `rest` holds the indices of the dropped files that were no part of a model. */
export type AddResult = { draft: ModelDraft } | { added?: string; rest: number[] };

/** A camera's latest frames. */
export interface Burst {
  frames: Frame[];
  times: number[];
  /** The same for all the bursts of a camera that is still running. */
  camera?: number;
}

export type Source = (Dropped | { excerpt: Blob } | { burst: Burst }) & {
  degradation?: Degradation;
};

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
  /** Whether it is a pair from SEE-600K. */
  isSee: boolean;
  eventOrigin: EventOrigin;
  /** What it is without Degrade. */
  original: { isClip: boolean; hasEvents: boolean };
  census?: Census;
  /** The share indexed so far, until all is. */
  indexed?: number;
  decisions: Decision[];
  notes: string[];
  /** Names the dropped files that nothing reads or offers. */
  leftOut?: string;
}

/** What a filter has to work with. */
export interface FilterSummary {
  kind: FilterKind;
  contrast: Contrast;
  instant: number;
  /** The time over which it integrates, and the events and frames within that. */
  spanUs: number;
  eventCount: number;
  frames: number;
}

/** One position of the timeline, before restoration. */
export interface InputSummary extends Size {
  frame: number;
  name: string;
  /** Since the first frame, and until the next. Undefined for stills. */
  timeUs?: number;
  intervalUs?: number;
  exposure?: { lengthUs: number; source: ExposureSource };
  /** The frame's own size, if it had to be reduced. */
  reducedFrom?: Size;
  inputMean?: number;
  referenceMean?: number;
  /** Only if it is not the input's, which leaves nothing to score. */
  referenceSize?: string;
  /** Why a neighbouring frame could not be read. */
  neighbourProblem?: string;
  eventOrigin: EventOrigin;
  /** Colour events are made on the back end, and not counted. */
  eventCount?: number;
  eventSpanUs?: number;
  colourEvents?: { frames: number; threshold: number };
  /** A model that makes its events from neighbouring frames has none. */
  hasEmptyGrid?: boolean;
  filter?: FilterSummary;
}

/** The view settings, and what else decides which pictures the panes need. */
export interface PaneView extends ViewSettings {
  /** Without it the model is not run. */
  withOutput: boolean;
  /** The flip shows what the output is held against. */
  isFlipped: boolean;
  /** For the readout under the cursor. */
  withEventValues: boolean;
}

/** A larger picture from the CPU comes as a bitmap, as the GPU's all do. */
export const MOST_PIXELS_COPIED = 2_200_000;

export interface Picture {
  /** Without `rgba`, it is black. */
  image: ImageBitmap | (Size & Partial<Pick<Frame, 'rgba'>>);
  /** The numbers behind a false-colour picture. */
  values?: Float32Array;
}

type PaneId = 'input' | 'events' | 'output' | 'reference';
type LayerId = 'other' | 'error' | 'input clipping' | 'output clipping' | 'event map';

/** What differs from the last answer. A picture that is listed as undefined is gone. */
export interface Pictures {
  changed: Partial<Record<PaneId | LayerId, Picture>>;
  input?: InputSummary;
  output?: OutputSummary;
  /** What the output is held against, if that is another output. */
  other?: OutputSummary;
  /** If the frame `isRestored`, only a layer over it has failed. */
  failure?: { message: string; isCancelled: boolean; isRestored: boolean };
}

/** How the output on screen was made. */
export interface OutputSummary {
  model: string;
  /** The picture of a results folder. Its `brightness` is then its own mean. */
  file?: string;
  brightness: number;
  fromReference: boolean;
  usedEvents: boolean;
  recipe: Recipe;
  isPreview: boolean;
  /** How many frames' outputs were averaged, and how many runs of a whole network that took in all. */
  frames: number;
  passes: number;
  /** How many earlier frames a recurrent model's state had seen. */
  carriedFrames?: number;
  /** The exposure whose blur the events removed. */
  sharpenedUs?: number;
  /** Why a frame was left out of that average, or of those that the model reads. */
  neighbourProblem?: string;
  /** Which of two networks ran. */
  direction?: Direction;
  /** Above 1 only where a fixed size forced tiles, whose joins may show. */
  fixedTiles?: number;
  filter?: FilterSummary;
}

export interface Grid extends Size {
  channels: number;
  data: Float32Array<ArrayBuffer>;
}

export interface Measurement extends Partial<Scores> {
  mean: number;
}

export interface Analysis {
  /** Of the region, if there is one. */
  histograms: Partial<Record<'input' | 'output' | 'reference', Uint32Array[]>>;
  region?: Measurement;
}

export interface Counters extends Partial<GpuCounters> {
  voxelGrids: number;
  filterRuns: number;
  /** Frames, or tiles of them, that were handed to the back end. */
  imagesUploaded: number;
  openGraphs: number;
  /** By graph file. */
  graphRuns: Record<string, number>;
}

export type Notice =
  | { progress: Progress | undefined }
  | { recording: RecordingSummary }
  | { fault: string }
  | { runtimeShare: number }
  | { holdsLock: true };
