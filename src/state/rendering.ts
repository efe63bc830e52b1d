import type { InputPictures, MomentSummary } from '../engine/protocol';
import { engine, inTurn } from './connection';
import { showPicture } from './pictures';
import { detach, reported, updateSettings, useStore } from './store';

/** Scores need a readback, so they wait until the slider rests. */
const MEASURE_AFTER_MS = 60;

let waiting: Promise<void> | undefined;
let measureTimer: number | undefined;

function showInputs(moment: MomentSummary, pictures: InputPictures | undefined): void {
  if (!pictures) return;
  for (const pane of ['input', 'events', 'reference'] as const) showPicture(pane, pictures[pane]);
  showPicture('output', undefined);
  useStore.setState({ moment, output: undefined });
}

async function render(): Promise<void> {
  const { settings, recording, moment: shown } = useStore.getState();
  if (!recording) return;
  const { moment, pictures } = await engine.seek(settings, shown?.key);
  // Within a recording the panes change together. A new one shows its input straight away.
  const showsAtOnce = !shown || recording.frames === 0;
  if (showsAtOnce) showInputs(moment, pictures);
  if (recording.frames === 0) return;
  const { bitmap, summary } = await engine.restore(settings).finally(() => {
    if (!showsAtOnce) showInputs(moment, pictures);
  });
  showPicture('output', bitmap);
  useStore.setState({ output: summary });
  if (summary.fromReference && useStore.getState().settings.fromReference) {
    updateSettings({ brightness: summary.brightness });
  }
}

export async function measure(): Promise<void> {
  const { output, measurement, freshness } = useStore.getState();
  if (!output || measurement?.of === output || freshness !== 'current') return;
  useStore.setState({ measurement: { ...(await engine.measure()), of: output } });
}

/** Brings the panes up to the settings. Requests made while one runs are served as one. */
export function refresh(): Promise<void> {
  useStore.setState({ freshness: 'updating' });
  waiting ??= reported(() =>
    inTurn(async () => {
      waiting = undefined;
      clearTimeout(measureTimer);
      let freshness: 'current' | 'stopped' = 'stopped';
      try {
        await render();
        freshness = 'current';
      } finally {
        if (!waiting) useStore.setState({ freshness });
      }
      measureTimer = setTimeout(() => detach(inTurn(measure)), MEASURE_AFTER_MS);
    }),
  );
  return waiting;
}

export function cancel(): void {
  useStore.setState({ isPlaying: false });
  detach(engine.cancel());
}
