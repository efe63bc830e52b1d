import { create } from 'zustand';
import { DEFAULT_DEGRADATION } from '../engine/degrade/settings';
import type {
  Degradation,
  EngineSummary,
  Measurement,
  ModelDraft,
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
  /** An ONNX graph that waits for its form. */
  draft?: ModelDraft;
}

export const DEFAULT_MODEL = 'evlux';

export const useStore = create<State>(() => ({
  settings: {
    model: DEFAULT_MODEL,
    frame: 0,
    brightness: 0.45,
    fromReference: true,
    useEvents: true,
    recipe: {},
  },
  degradeControls: DEFAULT_DEGRADATION,
  freshness: 'updating',
  isPlaying: false,
  overlaysEvents: false,
}));

export function updateSettings(changes: Partial<RenderRequest>): void {
  useStore.setState(({ settings }) => ({ settings: { ...settings, ...changes } }));
}

/** Ends an action that has put a question on screen. */
export class Asked extends Error {}

/** Puts a failure on screen and passes it on, so that a script gets the same message. */
export async function reported<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const message = messageOf(error);
    const isShown = message === CANCELLED || error instanceof Asked;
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
