/** How the SEE Challenge names saved pictures: `<group>-<mapping>-<input>-<reference>/<frame>_<kind>_<tag>.png`. */
import { nameOf } from '../paths';
import type { SeePair } from '../recording';

const FINAL_PHASE_STEP = 10;

/** Like the authors' loader, this leaves out the first and last frame, and takes one in ten of the rest. */
export function finalFrames(names: string[]): number[] {
  return [...names.keys()].slice(1, -1).filter((_, place) => place % FINAL_PHASE_STEP === 0);
}

export function seeFolderOf({ group, mapping, input, reference }: SeePair): string {
  return [group, mapping, input, reference].join('-');
}

export function isSeeFolder(name: string): boolean {
  return /-(low|high|normal)-normal-/.test(name);
}

export function isPrediction(path: string): boolean {
  return /_p0[_.]/.test(nameOf(path));
}

/** The input, reference, events and so on, which the authors' code saves beside a prediction. */
export function isSideView(path: string): boolean {
  return !isPrediction(path) && /_([sgln]0|ev)[_.]/.test(nameOf(path));
}

/** What a prediction and its reference share: the name up to its kind, such as `_p0_`. */
export function frameKey(name: string): string {
  return name.replace(/\.[^.]*$/, '').replace(/_([psgln]0|ev)(_.*)?$/, '');
}
