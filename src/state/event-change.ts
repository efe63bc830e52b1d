/** How much the events change the output on screen. */
import { readsEvents } from '../contract/event-origin';
import { client } from './services';
import { isAtRest, logged, type State, selectedModel, useStore } from './store';

/** It takes a second restoration, so it waits for a pause, and is left to a click where that is slow. */
const EVENT_CHANGE = { afterMs: 500, slowestMs: 1500, mostPixels: 2_100_000 };

/** For each model, its longest render on the open recording. */
let slowest = { recording: 0, models: new Map<string, number>() };

export function noteRenderTime(ms: number): void {
  const { recording, settings } = useStore.getState();
  if (recording && slowest.recording !== recording.id)
    slowest = { recording: recording.id, models: new Map() };
  slowest.models.set(settings.model, Math.max(ms, slowest.models.get(settings.model) ?? 0));
}

/** Without a reference, this is the one figure for what the events do. */
export function offersEventChange(state: State): boolean {
  const { recording, settings } = state;
  const hasBoth = recording && recording.frames > 0 && recording.eventOrigin !== 'none';
  return Boolean(
    hasBoth && !recording.hasReference && settings.useEvents && readsEvents(selectedModel(state)),
  );
}

export function measureEventChange(): Promise<void> {
  return client.inTurn(async (engine) => {
    const { output, settings, freshness, eventChange } = useStore.getState();
    if (output && freshness === 'current' && eventChange?.of !== output)
      useStore.setState({ eventChange: { of: output, levels: await engine.eventChange(settings) } });
  });
}

export function followEventChange(): void {
  let timer: number | undefined;
  useStore.subscribe((state, previous) => {
    const { output, input, freshness, isPlaying } = state;
    if (output === previous.output && freshness === previous.freshness && isPlaying === previous.isPlaying)
      return;
    clearTimeout(timer);
    const isQuick = (slowest.models.get(state.settings.model) ?? 0) < EVENT_CHANGE.slowestMs;
    const isSmall = input && input.width * input.height < EVENT_CHANGE.mostPixels;
    if (isAtRest(state) && offersEventChange(state) && isQuick && isSmall)
      timer = window.setTimeout(() => logged(measureEventChange()), EVENT_CHANGE.afterMs);
  });
}
