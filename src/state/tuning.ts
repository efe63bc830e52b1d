/** On a GPU, the engine tries faster ways to run the model, once for each model and size, while nothing else happens. */
import { isCancellation } from '../contract/task';
import type { RemoteEngine } from './engine-worker';
import { client } from './services';
import { isAtRest, logged, type State, useStore } from './store';

const AFTER_MS = 1500;

function keyOf({ settings, input }: State): string {
  return [settings.model, input?.width, input?.height].join();
}

export function followTuning(): void {
  let timer: number | undefined;
  let tuned: string | undefined;
  let running: RemoteEngine | undefined;
  const tune = async (engine: RemoteEngine): Promise<void> => {
    const state = useStore.getState();
    running = undefined;
    if (!isAtRest(state) || tuned === keyOf(state)) return;
    // Marked first, so that a trial which loses the device is not repeated.
    [tuned, running] = [keyOf(state), engine];
    try {
      await engine.tune(state.settings);
    } catch (error) {
      if (!isCancellation(error)) throw error;
      tuned = undefined;
    } finally {
      running = undefined;
    }
  };
  useStore.subscribe((state, previous) => {
    // A job goes back to the plain graphs.
    if (state.job) tuned = undefined;
    if (isAtRest(state) === isAtRest(previous) || state.engine?.backend !== 'webgpu') return;
    clearTimeout(timer);
    if (running) logged(running.cancel());
    if (isAtRest(state) && !state.engine.isSoftware)
      timer = window.setTimeout(() => logged(client.inTurn(tune)), AFTER_MS);
  });
}
