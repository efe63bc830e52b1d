/** The pictures that the look asks for, beyond the plain four. They cost a readback, so none is made unasked. */
import type { Overlays, ValueMap } from '../contract/jobs';
import type { InputSummary } from '../contract/messages';
import { engine } from './engine-client';
import { showPicture } from './pictures';
import { type State, selectedModel, useStore } from './store';

let eventMapKey: string | undefined;

/** The look's view of the events, or polarity where the model does not offer the map that it names. */
export function eventView(state: State): State['look']['events'] {
  const { events, shown } = state.look;
  const isOffered = selectedModel(state)?.shows[shown] && state.recording?.frames !== 0;
  return events === 'shown' && !isOffered ? 'polarity' : events;
}

/** Changes whenever other layers are needed. */
export function layersKey(state: State): string {
  const { output, against, errorGain, clipping, bin, shown } = state.look;
  return [
    output,
    against,
    errorGain,
    clipping,
    eventView(state),
    bin,
    shown,
    state.cursor !== undefined,
  ].join();
}

/** Fetches them first, so that all the panes can then change at once. */
export async function fetchLayers(
  state: State,
  moment: InputSummary,
  hasOutput: boolean,
): Promise<() => void> {
  const { look, settings, cursor } = state;
  const events = eventView(state);
  const wantsOverlays =
    hasOutput && (look.clipping || look.output === 'absolute' || look.output === 'signed');
  const overlays: Overlays = wantsOverlays ? await engine.lab.overlays(look) : {};
  const key = [
    moment.key,
    settings.model,
    events,
    look.bin,
    look.shown,
    events === 'shown' && JSON.stringify(settings),
  ].join();
  const isKnown = key === eventMapKey;
  const isWanted = events !== 'polarity' || (cursor !== undefined && !useStore.getState().isPlaying);
  const map: ValueMap | undefined =
    isWanted && !isKnown ? await engine.lab.eventMap(settings, { ...look, events }) : undefined;
  return () => {
    showPicture('error', overlays.error);
    showPicture('input clipping', overlays.inputClipping);
    showPicture('output clipping', overlays.outputClipping);
    if (isKnown) return;
    showPicture('event map', map);
    eventMapKey = map && key;
  };
}

export function clearLayers(): void {
  for (const id of ['error', 'input clipping', 'output clipping', 'event map']) showPicture(id, undefined);
  eventMapKey = undefined;
}
