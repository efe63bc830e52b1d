import {
  DEFAULT_DEGRADATION,
  type Degradation,
  degradation as degradationSchema,
} from '../contract/degradation';
import type { RecordingSummary } from '../contract/messages';
import { parse } from '../contract/parse';
import type { RemoteEngine } from './engine-worker';
import { NewestWins } from './newest-wins';
import { adopt, load, newRecordingId } from './opening';
import { useStore } from './store';

export function keepsOwnEvents(
  { keepsEvents }: Degradation,
  recording: RecordingSummary | undefined,
): boolean {
  return keepsEvents && Boolean(recording?.original.hasEvents);
}

async function apply(engine: RemoteEngine, isOn = true): Promise<void> {
  const { settings, degradation: previous, degradeControls, recording } = useStore.getState();
  // Among stills, the one on screen becomes the sequence, and is returned to afterwards.
  const animates = (applied?: Degradation): boolean =>
    applied !== undefined && !recording?.original.isClip && !keepsOwnEvents(applied, recording);
  const [was, will] = [animates(previous), isOn && animates(degradeControls)];
  const still = was ? previous?.still : settings.frame;
  const degradation = isOn ? { ...degradeControls, still: will ? still : undefined } : undefined;
  let frame = was === will ? settings.frame : will ? 0 : (still ?? 0);
  // A new shutter would show nothing on a clip's first frame.
  if (degradation && recording?.original.isClip && degradation.shutter !== previous?.shutter)
    frame = Math.max(frame, (Math.min(degradation.shutter, recording.frames) - 1) >> 1);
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

/** Back to the sample's own settings, or to the defaults. Degrade stays on or off. */
export async function resetDegradation(): Promise<void> {
  const { sample, degradation } = useStore.getState();
  useStore.setState({ degradeControls: sample?.degradation ?? DEFAULT_DEGRADATION });
  if (degradation) await adjustments.request();
}

/** The controls as they are for the user's own files. */
let own = DEFAULT_DEGRADATION;

export function setOwnDegradation(degradation: Degradation): void {
  own = degradation;
}

/** A sample's settings go with that sample. */
export function followDegradeControls(): void {
  useStore.subscribe(({ sample, recording, degradation, degradeControls }, previous) => {
    if (sample || !recording) return;
    if (previous.recording && !previous.sample) own = degradeControls;
    else useStore.setState({ degradeControls: degradation ?? own });
  });
}
