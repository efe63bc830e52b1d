import { create } from 'zustand';
import { DEFAULT_DEGRADATION } from '../engine/degrade/settings';
import type {
  Degradation,
  EngineSummary,
  Measurement,
  MomentSummary,
  OutputSummary,
  Progress,
  Question,
  RecordingSummary,
  RenderRequest,
} from '../engine/protocol';
import { CANCELLED, messageOf } from '../tasks/task';
import type { Sample } from './samples';

export interface State {
  engine?: EngineSummary;
  settings: RenderRequest;
  recording?: RecordingSummary;
  sample?: Sample;
  /** What is applied to the open recording, and what the Degrade panel is set to. */
  degradation?: Degradation;
  degradeControls: Degradation;
  /** What the panes show. It lags the settings while `freshness` is not `current`. */
  moment?: MomentSummary;
  output?: OutputSummary;
  freshness: 'current' | 'updating' | 'stopped';
  measurement?: Measurement & { of: OutputSummary };
  isPlaying: boolean;
  overlaysEvents: boolean;
  progress?: Progress;
  error?: string;
  question?: Question;
}

export const useStore = create<State>(() => ({
  settings: { model: 'evlux', frame: 0, brightness: 0.45, fromReference: true, useEvents: true },
  degradeControls: DEFAULT_DEGRADATION,
  freshness: 'updating',
  isPlaying: false,
  overlaysEvents: false,
}));

export function updateSettings(changes: Partial<RenderRequest>): void {
  useStore.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

/** Puts a failure on screen and passes it on, so that a script gets the same message. */
export async function reported<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const message = messageOf(error);
    const isShown = message === CANCELLED || message === useStore.getState().question?.text;
    if (!isShown) useStore.setState({ error: message });
    throw error;
  }
}

/** For controls, whose failures are on screen already and have no one else to go to. */
export function detach(action: Promise<unknown>): void {
  action.catch(() => undefined);
}

export function dismissError(): void {
  useStore.setState({ error: undefined });
}
