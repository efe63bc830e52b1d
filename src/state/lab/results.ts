import type { Scope, ScoreRow, Variant } from '../../contract/jobs';
import type { Choices, Degradation } from '../../contract/messages';
import type { Settings } from '../../contract/settings';
import type { RunDescription } from '../../engine/exports/description';

export type StudySpec =
  | { kind: 'models'; models: string[] }
  | { kind: 'brightnesses'; values: number[] }
  | { kind: 'sweep' }
  | { kind: 'ablation' };

export interface StudyCell {
  /** Its picture's id. The map of its change has the same, followed by " change". */
  id: string;
  title: string;
  /** A sweep's outputs without mean matching are only plotted. */
  isHidden?: boolean;
  result?: Variant;
  /** Why there is no result. */
  problem?: string;
}

export interface Study {
  spec: StudySpec;
  cells: StudyCell[];
  isFinished: boolean;
}

export interface ScoreSheet {
  scope: Scope;
  every: number;
  requests: Settings[];
  /** Of the recording that was open, whose timeline the rows of that scope belong to. */
  recordingId: number;
  /** How to open that recording again, and what an export says of it. */
  origin: { choices: Choices; degradation?: Degradation };
  source: object;
  /** The requests as they were then: a model may since have been changed or removed. */
  described: RunDescription[];
  rows: ScoreRow[];
  skipped: string[];
  isFinished: boolean;
}
