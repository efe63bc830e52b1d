/** On a GPU, the engine tries faster ways to run the model, once for each model and size, while nothing else happens. */
import { client } from './services';
import { logged, type State, useStore } from './store';

const AFTER_MS = 1500;

function isAtRest({ freshness, isPlaying, isLive, job, study }: State): boolean {
  return freshness === 'current' && !(isPlaying || isLive || job || study);
}

function keyOf({ settings, input }: State): string {
  return [settings.model, input?.width, input?.height].join();
}

export function followTuning(): void {
  let timer: number | undefined;
  let tuned: string | undefined;
  const tune = (): Promise<void> =>
    client.inTurn(async (engine) => {
      const state = useStore.getState();
      if (!isAtRest(state) || tuned === keyOf(state)) return;
      // Marked first, so that a trial which loses the device is not repeated.
      tuned = keyOf(state);
      await engine.tune(state.settings);
    });
  useStore.subscribe((state, previous) => {
    if (isAtRest(state) === isAtRest(previous) || state.engine?.backend !== 'webgpu') return;
    clearTimeout(timer);
    if (isAtRest(state) && !state.engine.isSoftware)
      timer = window.setTimeout(() => logged(tune()), AFTER_MS);
  });
}
