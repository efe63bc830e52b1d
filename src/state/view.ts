import { MOST_ZOOM, type ViewSettings, WHOLE_FRAME } from '../contract/view-settings';
import type { Region } from '../imaging/frame';
import { inTurn } from './engine-client';
import { fetchLayers, layersKey } from './layers';
import { measure, wantsAnalysis } from './renderer';
import { detach, reported, type State, useStore } from './store';

export function changeView(changes: Partial<ViewSettings>): void {
  useStore.setState(({ look }) => ({ look: { ...look, ...changes } }));
}

export function setRegion(region: Region | undefined): void {
  const { look } = useStore.getState();
  if (JSON.stringify(region) !== JSON.stringify(look.region))
    useStore.setState({ look: { ...look, region }, analysis: undefined });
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
  about: { x: number; y: number } = useStore.getState().look,
  least = 1,
): void {
  const { look } = useStore.getState();
  const zoom = Math.min(Math.max(look.zoom * factor, Math.min(least, look.zoom)), MOST_ZOOM);
  const kept = look.zoom / zoom;
  if (zoom <= 1) changeView({ ...WHOLE_FRAME, zoom });
  else
    changeView({
      zoom,
      x: share(about.x + (look.x - about.x) * kept),
      y: share(about.y + (look.y - about.y) * kept),
    });
}

let isQueued = false;

/** A render that is on its way brings the layers and the figures itself. */
function catchUp(): void {
  if (isQueued) return;
  isQueued = true;
  const work = async (): Promise<void> => {
    isQueued = false;
    const state = useStore.getState();
    if (!state.moment || state.freshness === 'updating') return;
    const hasOutput = state.output !== undefined && state.freshness !== 'stopped';
    (await fetchLayers(state, state.moment, hasOutput))();
    await measure();
  };
  detach(reported(() => inTurn(work)));
}

export function followView(): void {
  const needs = (state: State): string =>
    `${layersKey(state)} ${wantsAnalysis(state)} ${JSON.stringify(state.look.region)}`;
  let served = needs(useStore.getState());
  useStore.subscribe((state) => {
    if (state.freshness === 'updating' || needs(state) === served) return;
    served = needs(state);
    catchUp();
  });
}
