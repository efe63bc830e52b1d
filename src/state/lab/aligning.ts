import { isFromCamera } from '../../contract/event-origin';
import { type Alignment, isMisfit } from '../../contract/workbench';
import { correct } from '../correcting';
import { announce, openRecording, whileSame } from '../notices';
import { client } from '../services';
import { logged, type State, useStore } from '../store';

/** The check takes the engine a moment, so it waits until the user pauses. */
const CHECK_AFTER_MS = 700;

export function canAlign({ recording }: State): boolean {
  return Boolean(recording?.frames) && isFromCamera(recording?.eventOrigin);
}

export function findAlignment(): Promise<Alignment> {
  return client.inTurn(async (engine) => {
    const { settings, recording } = useStore.getState();
    const found = await engine.align(settings.frame, true);
    useStore.setState({ alignment: { ...found, recording: recording?.id } });
    return found;
  });
}

/** On top of the corrections that are there already. */
export function applyAlignment({ shiftX, shiftY, shiftUs }: Alignment): Promise<void> {
  const { recording, settings } = useStore.getState();
  const changes = Object.entries({ xShift: shiftX, yShift: shiftY, timeShift: shiftUs / 1000 });
  const values = changes
    .filter(([, change]) => change !== 0)
    .map(([id, change]) => {
      const decision = recording?.decisions.find((each) => each.id === id);
      const now = Number(decision?.ofStills?.[settings.frame] ?? decision?.value ?? 0);
      return [id, String(Number((now + change).toFixed(3)))] as const;
    });
  return correct(Object.fromEntries(values));
}

function check(): Promise<void> {
  return client.inTurn(async (engine) => {
    const { recording, settings } = useStore.getState();
    if (!recording || !isMisfit(await engine.align(settings.frame, false))) return;
    useStore.setState({ misfit: recording.id });
    if (useStore.getState().notice === undefined)
      announce(
        'These events do not seem to fit their frames. Lab → Events → Align measures that, and finds any shift.',
        whileSame(openRecording),
      );
  });
}

/** Checks each of the user's recordings once. */
export function followAlignment(): void {
  let timer: number | undefined;
  let checked: number | undefined;
  useStore.subscribe((state) => {
    const { recording, freshness, sample, degradation, isPlaying, job } = state;
    const isDue = canAlign(state) && recording?.id !== checked && !sample && !degradation;
    if (!isDue || freshness === 'updating' || isPlaying || job) {
      clearTimeout(timer);
      timer = undefined;
    } else {
      timer ??= window.setTimeout(() => {
        [checked, timer] = [recording?.id, undefined];
        logged(check());
      }, CHECK_AFTER_MS);
    }
  });
}
