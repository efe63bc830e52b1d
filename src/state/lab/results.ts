import type { Scope, Variant, VariantOptions } from '../../contract/jobs';
import type { RestoreSettings } from '../../contract/settings';
import type { DescribedSheet } from '../../engine/exports/score-files';
import type { Opening } from '../opening';

export type StudySpec =
  | { kind: 'models'; models: string[] }
  | { kind: 'brightnesses'; values: number[] }
  | { kind: 'sweep' }
  | { kind: 'ablation' }
  | { kind: 'maps' };

export interface StudyCell {
  /** Its picture's id. The map of its change has the same, followed by " change". */
  id: string;
  title: string;
  /** A sweep's outputs without mean matching are only plotted. */
  isHidden?: boolean;
  map?: VariantOptions['map'];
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

export interface ScoreSheet extends DescribedSheet {
  scope: Scope;
  /** For each method: its settings, and those in words. */
  requests: RestoreSettings[];
  conditions: Conditions[];
  /** The recording that was open, and how to open it again. */
  name: string;
  opening: Opening;
}
