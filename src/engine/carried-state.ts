import { bytesOfValues, releaseAll, type Value } from '../backends/value';

/** A recurrent model's state between two frames. It has one owner, who releases it. */
export interface CarriedState {
  /** Tells the states that one run may be given apart. */
  key: string;
  /** The values of each tile in each view. None means zeros. */
  passes: Map<string, Value>[];
  views: number;
  /** How many frames it has seen. */
  frames: number;
  /** Why it had to start again. */
  problem?: string;
}

export function zeroState(key: string, problem?: string): CarriedState {
  return { key, passes: [], views: Infinity, frames: 0, problem };
}

export function releaseState(state: CarriedState | undefined): void {
  for (const values of state?.passes ?? []) releaseAll(values);
}

export function bytesOfState(state: CarriedState | undefined): number {
  return (state?.passes ?? []).reduce((bytes, values) => bytes + bytesOfValues(values), 0);
}
