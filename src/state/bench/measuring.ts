/** Drives the real page through the actions that its controls call. Times are medians, in milliseconds. */

import type { Remote } from 'comlink';
import { median } from '../../contract/median';
import type { Counters, SourceBlob } from '../../contract/messages';
import type { SettingsPatch } from '../../contract/settings';
import { sleep } from '../../contract/task';
import type { Bench } from '../../worker/bench/bench';
import type { SceneSpec } from '../../worker/bench/scene';
import { openFiles } from '../dropping';
import { watchPictures } from '../pictures';
import { pause, togglePlay } from '../playback';
import { fetchSample, SIMULATED } from '../samples';
import { client } from '../services';
import { change } from '../settings';
import { useStore } from '../store';

export interface Playback {
  framesPerSecond: number;
  outsideShare: number;
  risePerFrame(counter: 'buffersCreated' | 'pipelinesCreated' | 'eventsUploaded'): number;
}

/** Ample for the frame after the next, which is decoded meanwhile. */
const DECODING_MS_A_PIXEL = 0.001;
const SCREEN_REFRESH_MS = 1000 / 60;

function counters(): Promise<Counters> {
  return client.inTurn((engine) => engine.counters());
}

export async function sceneOf(bench: Remote<Bench>, spec: SceneSpec): Promise<SourceBlob[]> {
  const [photo] = await fetchSample(SIMULATED[0]);
  return bench.scene(photo.blob, spec);
}

export async function openAndIndex(files: SourceBlob[]): Promise<void> {
  await openFiles(files);
  while ((await client.inTurn((engine) => engine.recording())).indexed !== undefined) await sleep(50);
}

/** From the input until the picture is on its canvas, and on a GPU until the device has made it. */
async function timeChange(bench: Remote<Bench>, changes: SettingsPatch): Promise<number> {
  // As a user would, each input waits for the screen.
  await sleep(SCREEN_REFRESH_MS);
  const began = performance.now();
  let drawn = began;
  const stop = watchPictures((id) => id === 'output' && (drawn = performance.now()));
  await change(changes).finally(stop);
  if (useStore.getState().engine?.backend === 'cpu') return drawn - began;
  await bench.settle();
  return performance.now() - began;
}

/** From a frame and its events in memory. */
export async function timePass(bench: Remote<Bench>, frame: number): Promise<number> {
  await client.inTurn((engine) => engine.readAhead({ ...useStore.getState().settings, frame }, false));
  const { width = 0, height = 0 } = useStore.getState().input ?? {};
  await sleep(DECODING_MS_A_PIXEL * width * height);
  return timeChange(bench, { frame });
}

export async function timeMoves(bench: Remote<Bench>, count: number): Promise<number[]> {
  const times: number[] = [];
  for (let move = 0; move < count; move++)
    times.push(await timeChange(bench, { brightness: 0.2 + (0.5 * move) / count }));
  return times;
}

/** Moves B at the screen's rate, without waiting for pictures. */
export async function drag(moves: number): Promise<void> {
  const asked: Promise<void>[] = [];
  for (let move = 0; move < moves; move++) {
    asked.push(change({ brightness: 0.1 + (0.7 * move) / moves }, { isPreview: true }));
    await sleep(SCREEN_REFRESH_MS);
  }
  await Promise.all([...asked, change({ brightness: 'reference' })]);
}

/** Plays on from the current frame, through frames that have not been shown yet. */
export async function timePlayback(bench: Remote<Bench>, frames: number): Promise<Playback> {
  const last = useStore.getState().settings.frame + frames;
  const [before, networkBefore] = [await counters(), await bench.settle()];
  const stop = useStore.subscribe(({ input, isPlaying }) => isPlaying && input?.frame === last && pause());
  useStore.setState({ playsEveryFrame: true });
  const began = performance.now();
  await togglePlay().finally(stop);
  const networkMs = (await bench.settle()) - networkBefore;
  const elapsed = performance.now() - began;
  const after = await counters();
  return {
    framesPerSecond: (1000 * frames) / elapsed,
    outsideShare: 1 - networkMs / elapsed,
    risePerFrame: (name) => ((after[name] ?? 0) - (before[name] ?? 0)) / frames,
  };
}

/** The median time of each step, once the first has warmed things up. */
export async function timeSteps(bench: Remote<Bench>, frames: number): Promise<number> {
  const times: number[] = [];
  for (let frame = 1; frame < frames; frame++) times.push(await timePass(bench, frame));
  return median(times.slice(1));
}
