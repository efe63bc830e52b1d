import { create } from 'zustand';
import type { Case } from '../contract/case';
import { DEFAULT_DEGRADATION } from '../contract/degradation';
import type {
  Analysis,
  Degradation,
  EngineSummary,
  InputSummary,
  Measurement,
  ModelDraft,
  ModelSummary,
  OutputSummary,
  RecordingSummary,
  SourceBlob,
} from '../contract/messages';
import type { PublishedRecording } from '../contract/real-recordings';
import type { Unreadable } from '../contract/records';
import { DEFAULT_SETTINGS, type Settings } from '../contract/settings';
import { isCancellation, messageOf, type Progress } from '../contract/task';
import { DEFAULT_VIEW, type ViewSettings } from '../contract/view-settings';
import type { Alignment } from '../contract/workbench';
import type { Question } from '../formats/report';
import type { ScoreSheet, Study } from './lab/results';
import type { Sample } from './samples';

export type PanelId = 'recording' | 'model' | 'degrade' | 'lab' | 'demo';
export type PaneName = 'input' | 'events' | 'output' | 'reference';
export type LabTab = 'look' | 'events' | 'compare' | 'score' | 'figure' | 'keep';

export interface State {
  engine?: EngineSummary;
  /** How much of the runtime has been downloaded. */
  runtimeShare?: number;
  settings: Settings;
  view: ViewSettings;
  recording?: RecordingSummary;
  sample?: Sample;
  isFetchingSample?: boolean;
  /** Of an excerpt: its pin, its first frame's number in the whole recording, and what Degrade had done to that. */
  excerpted?: { pin: string; first: number; degradation?: Degradation };
  /** What is applied to the open recording, and what the Degrade panel is set to. */
  degradation?: Degradation;
  degradeControls: Degradation;
  /** What the panes show. It lags the settings while `freshness` is not `current`. */
  input?: InputSummary;
  output?: OutputSummary;
  other?: OutputSummary;
  /** The mean difference that the events make to that output, in 8-bit levels. */
  eventChange?: { of: OutputSummary; levels: number };
  freshness: 'current' | 'preview' | 'updating' | 'stopped';
  measurement?: Measurement & { of: OutputSummary; isQuick?: boolean };
  analysis?: Analysis & { of: OutputSummary };
  isPlaying: boolean;
  /** How many frames playback goes on by, to keep up with the recording. */
  stride: number;
  playsEveryFrame: boolean;
  progress?: Progress;
  error?: string;
  /** News that needs no action. `announce` sets it. */
  notice?: string;
  /** The pins and models that can be put back, with the latest last. */
  removals: { name: string; undo(): Promise<void> }[];
  question?: Question;
  /** An ONNX graph that waits for its form. */
  draft?: ModelDraft;
  draftFiles?: SourceBlob[];
  isTestingDraft?: boolean;

  panel?: PanelId;
  labTab: LabTab;
  dialog?: 'palette' | 'help' | 'link' | 'benchmark' | 'methods';
  /** A real recording that waits for consent to its download, and what then opens it. */
  offered?: { real: PublishedRecording; open(): Promise<void> };
  tour?: { step: number; large: PaneName };
  alignment?: Alignment & { recording?: number };
  /** The id of a recording whose events do not fit its frames. */
  misfit?: number;
  showsActivity: boolean;
  /** The pixel under the pointer. */
  cursor?: { x: number; y: number };
  isDrawingRegion: boolean;
  isFlipped: boolean;
  study?: Study;
  job?: Progress;
  scores?: ScoreSheet;
  pins: (Case & { unsaved?: string })[];
  unreadablePins: Unreadable[];
  /** For the next pin. */
  newNote: string;
  isPinning: boolean;

  isLive: boolean;
  /** The slide that presenter mode is at. */
  slide?: number;
  isLooping: boolean;
  /** `missing` lists the model files that are not cached, and is undefined until the app itself is. */
  offline?: { missing?: { url: string; bytes: number }[]; progress?: number };
}

export const useStore = create<State>(() => ({
  settings: DEFAULT_SETTINGS,
  view: DEFAULT_VIEW,
  degradeControls: DEFAULT_DEGRADATION,
  freshness: 'updating',
  isPlaying: false,
  stride: 1,
  playsEveryFrame: false,
  labTab: 'look',
  isDrawingRegion: false,
  isFlipped: false,
  showsActivity: false,
  pins: [],
  unreadablePins: [],
  newNote: '',
  isPinning: false,
  removals: [],
  isLive: false,
  isLooping: false,
}));

export function updateSettings(changes: Partial<Settings>): void {
  useStore.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

export function modelNamed({ engine }: State, id: string | undefined): ModelSummary | undefined {
  return engine?.models.find((model) => model.id === id);
}

export function selectedModel(state: State): ModelSummary | undefined {
  return modelNamed(state, state.settings.model);
}

/** What to add to a position of the timeline for the frame's number, which is the whole recording's. */
export function firstFrame({ excerpted }: Pick<State, 'excerpted'>): number {
  return excerpted?.first ?? 0;
}

/** Of the frame on screen. */
export function frameNumber(state: State): number {
  return (state.input?.frame ?? 0) + firstFrame(state);
}

/** Playback loops. */
export function nextFrame({ settings, recording, stride }: State): number {
  return (settings.frame + stride) % (recording?.positions ?? 1);
}

/** What made the input from a clean source, now or before it was excerpted. */
export function degradationOfInput({ degradation, excerpted }: State): Degradation | undefined {
  return degradation ?? excerpted?.degradation;
}

/** Ends an action that has put a question on screen. */
export class Asked extends Error {}

/** A cancellation is no failure, and a question is on screen already. */
export function showError(error: unknown): void {
  if (!isCancellation(error) && !(error instanceof Asked)) useStore.setState({ error: messageOf(error) });
}

/** For a control's action, whose failure goes on screen and no further. */
export function detach(action: Promise<unknown>): void {
  action.catch(showError);
}

/** For what the user has not asked for and can do without. Its failure goes to the console. */
export function logged(action: Promise<unknown>): void {
  action.catch((error: unknown) => isCancellation(error) || console.warn(error));
}

export function dismissError(): void {
  useStore.setState({ error: undefined });
}

/** For a failure that has since been made good. Any other stays on screen. */
export function retractError(message: string | undefined): void {
  if (message !== undefined && useStore.getState().error === message) dismissError();
}

export function dismissNotice(): void {
  useStore.setState({ notice: undefined });
}

export function togglePanel(id: PanelId): void {
  useStore.setState(({ panel }) => ({ panel: panel === id ? undefined : id }));
}

export function closePanel(): void {
  useStore.setState({ panel: undefined });
}

export function showDialog(dialog: State['dialog']): void {
  useStore.setState({ dialog });
}

/** The panes are current, and the engine has nothing else to do. */
export function isAtRest({ freshness, isPlaying, isLive, job, study }: State): boolean {
  return freshness === 'current' && !(isPlaying || isLive || job || study);
}
