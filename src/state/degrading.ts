import { type Degradation, degradation as degradationSchema } from '../contract/degradation';
import { parse } from '../contract/parse';
import type { RemoteEngine } from './engine-worker';
import { NewestWins } from './newest-wins';
import { adopt, load, newRecordingId } from './opening';
import { useStore } from './store';

async function apply(engine: RemoteEngine, isOn = true): Promise<void> {
  const { settings, degradation: previous, degradeControls, recording } = useStore.getState();
  // Among stills, the one on screen becomes the sequence, and is returned to afterwards.
  const isAmongStills = !previous && !recording?.isSequence;
  const still = isAmongStills ? settings.frame : previous?.still;
  const degradation = isOn ? { ...degradeControls, still } : undefined;
  const frameWhenOn = isAmongStills ? 0 : settings.frame;
  const frame = isOn ? frameWhenOn : (still ?? settings.frame);
  adopt(await engine.degrade(newRecordingId(), { degradation }, { ...settings, frame }), frame, {
    degradation,
  });
}

const adjustments = new NewestWins<RemoteEngine>(load, apply);

export function switchDegradation(isOn: boolean): Promise<void> {
  return load((engine) => apply(engine, isOn));
}

/** Switches Degrade on. A dragged slider is served at its latest value, not at every one. */
export async function adjustDegradation(changes: Partial<Degradation>): Promise<void> {
  useStore.setState(({ degradeControls }) => ({
    degradeControls: parse(degradationSchema, { ...degradeControls, ...changes }),
  }));
  await adjustments.request();
}
