import type { Scope, ScoreRow, Variant } from '../../contract/jobs';
import type { Degradation } from '../../contract/messages';
import type { Settings } from '../../contract/settings';
import type { RunDescription } from '../../engine/exports/description';
import type { Opening } from '../opening';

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

/** All that decides a recording's scores, in words. */
export type Conditions = Record<'Model' | 'Recipe' | 'Events' | 'Degrade', string>;

export interface ScoreSheet {
  scope: Scope;
  every: number;
  requests: Settings[];
  /** The recording that was open, and how to open it again. */
  name: string;
  opening: Opening;
  /** What made its input from a clean source, be that before it was excerpted. */
  degradation?: Degradation;
  /** What each request was scored under. */
  conditions: Conditions[];
  /** What an export says of the recording. */
  source: object;
  /** The requests as they were then: a model may since have been changed or removed. */
  described: RunDescription[];
  rows: ScoreRow[];
  skipped: string[];
  isFinished: boolean;
}
