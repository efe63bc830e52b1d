import { sleep } from '../../contract/task';
import { ofWholeFrame } from '../../contract/view-settings';
import { pinWith } from '../lab/pin-store';
import { showPin } from '../lab/pinning';
import { keepingScores } from '../lab/scoring';
import { load, loadInstead, open } from '../opening';
import { sampleOpening } from '../sample-opening';
import { type Sample, SIMULATED } from '../samples';
import { client } from '../services';
import { change } from '../settings';
import { detach, logged, type State, showError, useStore } from '../store';
import { showStep } from './tour';

const SWEEP_MS = 10_000;
const SWEEP = { middle: 0.42, reach: 0.3 };
const LEAST_STEP_MS = 30;

export interface Slide {
  title: string;
  note?: string;
  show(): Promise<void>;
}

/** A pin's settings and view must not carry over. Only a turn touches this, since presses run ahead of their slides. */
let beforePin: Pick<State, 'settings' | 'view'> | undefined;

function showSampleSlide(sample: Sample): Promise<void> {
  return loadInstead(async (engine, signal) => {
    const opening = await sampleOpening(sample, sample.degradation, 0, signal);
    await keepingScores(() => open(engine, opening, { viewed: beforePin, signal }));
    beforePin = undefined;
  });
}

function showPinSlide(id: string): Promise<void> {
  return loadInstead((engine, signal) => {
    const { settings, view } = useStore.getState();
    beforePin ??= { settings, view: ofWholeFrame(view) };
    return showPin(engine, pinWith(id), signal);
  });
}

/** The pin's frame stays, under the settings from before it. */
async function leavePinSlide(): Promise<void> {
  await client.earlierTurns();
  if (!beforePin) return;
  await load(async () => {
    if (!beforePin) return;
    const { frame } = useStore.getState().settings;
    useStore.setState({ ...beforePin, settings: { ...beforePin.settings, frame }, analysis: undefined });
    beforePin = undefined;
  });
}

/** The samples, then the pins. */
export function slidesOf({ pins }: Pick<State, 'pins'>): Slide[] {
  return [
    ...SIMULATED.map((sample) => ({ title: sample.name, show: () => showSampleSlide(sample) })),
    ...pins.map(({ id, names, note }) => ({
      title: `${names.recording} · ${names.frame}`,
      note,
      show: () => showPinSlide(id),
    })),
  ];
}

let wakeLock: Promise<WakeLockSentinel> | undefined;

/** A hidden page loses its lock, so this is asked again whenever it comes back. */
function keepAwake(): void {
  if (useStore.getState().slide === undefined || document.hidden || !isSecureContext) return;
  wakeLock = navigator.wakeLock.request('screen');
  logged(wakeLock);
}

export function followPresenting(): void {
  document.addEventListener('visibilitychange', keepAwake);
  document.addEventListener('fullscreenchange', () => document.fullscreenElement ?? stopPresenting());
}

/** It starts on whatever is open. That is slide −1 unless it is a sample. */
export function startPresenting(): void {
  const { sample } = useStore.getState();
  useStore.setState({ slide: SIMULATED.findIndex(({ id }) => id === sample?.id), panel: undefined });
  // An iPhone has no full screen, and presents in its window.
  if (document.fullscreenEnabled) logged(document.documentElement.requestFullscreen());
  keepAwake();
}

export function stopPresenting(): void {
  useStore.setState({ slide: undefined, isLooping: false });
  detach(leavePinSlide());
  if (document.fullscreenElement) logged(document.exitFullscreen());
  if (wakeLock) logged(wakeLock.then((lock) => lock.release()));
}

export function stepSlide(direction: 1 | -1): Promise<void> {
  const state = useStore.getState();
  if (state.tour) return showStep(state.tour.step + direction);
  const slides = slidesOf(state);
  const from = Math.max(state.slide ?? -1, direction > 0 ? -1 : 0);
  const slide = (from + direction + slides.length) % slides.length;
  useStore.setState({ slide });
  return slides[slide].show();
}

let loops = 0;

/** Sweeps B, then goes on to the next slide. No failure stops it. */
export async function toggleLoop(): Promise<void> {
  if (useStore.getState().isLooping) return useStore.setState({ isLooping: false });
  if (useStore.getState().slide === undefined) startPresenting();
  useStore.setState({ isLooping: true });
  const id = ++loops;
  let began = performance.now();
  while (id === loops && useStore.getState().isLooping) {
    const phase = (performance.now() - began) / SWEEP_MS;
    const brightness = Number((SWEEP.middle + SWEEP.reach * Math.sin(2 * Math.PI * phase)).toFixed(3));
    const movesOn = phase >= 1 && !useStore.getState().isLive;
    const step = movesOn ? stepSlide(1) : change({ brightness }, { isPreview: true });
    await Promise.all([step.catch(showError), sleep(LEAST_STEP_MS)]);
    if (movesOn) began = performance.now();
  }
}
