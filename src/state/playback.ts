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

/** Loops at the recording's own rate, or slower: no frame is skipped. */
async function play(): Promise<void> {
  const id = ++plays;
  useStore.setState({ isPlaying: true });
  try {
    while (id === plays && useStore.getState().isPlaying) {
      const began = performance.now();
      await change({ frame: nextFrame(useStore.getState()) });
      if (wantsAnalysis(useStore.getState())) await client.inTurn(measure);
      const rest = began + dwellMs() - performance.now();
      if (rest > 0) await sleep(rest);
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
