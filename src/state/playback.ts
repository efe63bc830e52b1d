import { sleep } from '../contract/task';
import { NOMINAL_INTERVAL_US } from '../formats/recording';
import { measure, wantsAnalysis } from './measuring';
import { client } from './services';
import { change } from './settings';
import { nextFrame, useStore } from './store';

const STILL_MS = 1000;
let plays = 0;

export function pause(): void {
  useStore.setState({ isPlaying: false });
}

export function goTo(frame: number, isPreview = false): Promise<void> {
  pause();
  const last = (useStore.getState().recording?.positions ?? 1) - 1;
  return change({ frame: Math.min(Math.max(frame, 0), last) }, { isPreview });
}

export function step(frames: number): Promise<void> {
  return goTo(useStore.getState().settings.frame + frames);
}

function dwellMs(): number {
  const { recording, input } = useStore.getState();
  return recording?.isSequence
    ? Math.min((input?.intervalUs ?? NOMINAL_INTERVAL_US) / 1000, STILL_MS)
    : STILL_MS;
}

const MOST_LATE_MS = 300;
/** A short loop still shows this many of its frames. */
const FEWEST_SHOWN = 4;

function longestStride(): number {
  const { playsEveryFrame, recording } = useStore.getState();
  return playsEveryFrame || !recording?.isSequence ? 1 : Math.ceil(recording.positions / FEWEST_SHOWN);
}

/** Loops at the recording's own rate. A stride is chosen one frame early, since the engine reads that frame ahead. */
async function play(): Promise<void> {
  const id = ++plays;
  useStore.setState({ isPlaying: true, stride: 1 });
  let [lateMs, tookMs] = [0, 0];
  try {
    while (id === plays && useStore.getState().isPlaying) {
      const began = performance.now();
      const frame = nextFrame(useStore.getState());
      const stride = Math.min(Math.max(Math.round((lateMs + tookMs) / dwellMs()), 1), longestStride());
      useStore.setState({ stride });
      await change({ frame });
      if (wantsAnalysis(useStore.getState())) await client.inTurn(measure);
      tookMs = performance.now() - began;
      const rest = stride * dwellMs() - tookMs - lateMs;
      if (rest > 0) await sleep(rest);
      // Time that cannot be made up soon is given up.
      lateMs = Math.min(performance.now() - began + lateMs - stride * dwellMs(), MOST_LATE_MS);
    }
  } finally {
    if (id === plays) pause();
  }
}

export async function togglePlay(): Promise<void> {
  const { isPlaying, isLive, recording } = useStore.getState();
  if (isPlaying) pause();
  else if (!isLive && (recording?.positions ?? 0) > 1) await play();
}
