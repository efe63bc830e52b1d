/** A notice stays for as long as what it says is true. */
import { dismissNotice, type State, useStore } from './store';

export type Condition = (state: State) => boolean;

let stopWatching: (() => void) | undefined;

export function announce(notice: string, holds: Condition = () => true): void {
  stopWatching?.();
  useStore.setState({ notice });
  stopWatching = useStore.subscribe((state) => {
    if (state.notice === notice && holds(state)) return;
    stopWatching?.();
    if (state.notice === notice) dismissNotice();
  });
}

/** Holds until any of these parts of the state differs from what it is now. */
export function whileSame(...parts: ((state: State) => unknown)[]): Condition {
  const now = useStore.getState();
  return (state) => parts.every((part) => part(state) === part(now));
}

export const openRecording = ({ recording }: State): unknown => recording?.id;
export const chosenModel = ({ settings }: State): unknown => settings.model;
