import { degradation as degradationSchema } from '../contract/degradation';
import type { Degradation } from '../contract/messages';
import { checked } from '../contract/parse';
import { earlierTurns, engine } from './engine-client';
import { adopt, load, newRecordingId } from './opening';
import { useStore } from './store';

let waiting: Promise<void> | undefined;

export function switchDegradation(isOn: boolean): Promise<void> {
  return load(async () => {
    const { settings, degradation: previous, degradeControls, recording } = useStore.getState();
    // Among stills, the one on screen becomes the sequence, and is returned to afterwards.
    const isAmongStills = !previous && !recording?.isSequence;
    const still = isAmongStills ? settings.frame : previous?.still;
    const degradation = isOn ? { ...degradeControls, still } : undefined;
    const frameWhenOn = isAmongStills ? 0 : settings.frame;
    const frame = isOn ? frameWhenOn : (still ?? settings.frame);
    adopt(await engine.degrade(newRecordingId(), degradation, { ...settings, frame }), frame, {
      degradation,
    });
  });
}

/** Switches Degrade on. A dragged slider is served at its latest value, not at every one. */
export function adjustDegradation(changes: Partial<Degradation>): Promise<void> {
  const degradeControls = checked(degradationSchema, { ...useStore.getState().degradeControls, ...changes });
  useStore.setState({ degradeControls });
  waiting ??= earlierTurns().then(() => {
    waiting = undefined;
    return switchDegradation(true);
  });
  return waiting;
}
