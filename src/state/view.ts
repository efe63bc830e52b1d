import { MOST_ZOOM, type ViewSettings, WHOLE_FRAME } from '../contract/view-settings';
import type { Region } from '../imaging/frame';
import { type State, selectedModel, useStore } from './store';

export function changeView(changes: Partial<ViewSettings>): void {
  useStore.setState(({ view }) => ({ view: { ...view, ...changes } }));
}

export function setRegion(region: Region | undefined): void {
  const { view } = useStore.getState();
  if (JSON.stringify(region) !== JSON.stringify(view.region))
    useStore.setState({ view: { ...view, region }, analysis: undefined });
}

function share(value: number): number {
  return Math.min(Math.max(value, 0), 1);
}

export function panTo(x: number, y: number): void {
  changeView({ x: share(x), y: share(y) });
}

/** `about` stays where it is on screen. `least` is below 1 only for a frame smaller than its pane. */
export function zoomBy(
  factor: number,
  about: { x: number; y: number } = useStore.getState().view,
  least = 1,
): void {
  const { view } = useStore.getState();
  const zoom = Math.min(Math.max(view.zoom * factor, Math.min(least, view.zoom)), MOST_ZOOM);
  const kept = view.zoom / zoom;
  if (zoom <= 1) changeView({ ...WHOLE_FRAME, zoom });
  else
    changeView({
      zoom,
      x: share(about.x + (view.x - about.x) * kept),
      y: share(about.y + (view.y - about.y) * kept),
    });
}

/** The view of the events, or polarity where the model does not offer the map that it names. */
export function eventView(state: State): ViewSettings['events'] {
  const { events, shown } = state.view;
  const model = selectedModel(state);
  const isOffered = model?.shows[shown] && (state.recording?.frames !== 0 || !model.needsFrames);
  return events === 'shown' && !isOffered ? 'polarity' : events;
}
