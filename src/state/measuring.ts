import type { RemoteEngine } from './engine-worker';
import { type State, useStore } from './store';

export function wantsAnalysis({ panel, labTab, view }: State): boolean {
  return view.region !== undefined || (panel === 'lab' && labTab === 'look');
}

/** Brings the figures up to the output on screen, if that is current. */
export async function measure(engine: RemoteEngine): Promise<void> {
  const state = useStore.getState();
  const { settings, output, measurement, analysis, freshness, view } = state;
  if (!output || freshness !== 'current') return;
  if (measurement?.of !== output || measurement.isQuick)
    useStore.setState({ measurement: { ...(await engine.measure(settings)), of: output } });
  if (wantsAnalysis(state) && analysis?.of !== output) {
    const found = await engine.analyse(settings, view.region);
    if (useStore.getState().view.region === view.region)
      useStore.setState({ analysis: { ...found, of: output } });
  }
}
