import type { InputPictures, MomentSummary } from '../engine/protocol';
import { CANCELLED } from '../tasks/task';
import { engine, inTurn } from './connection';
import { showPicture } from './pictures';
import { detach, reported, updateSettings, useStore } from './store';

/** Scores need a readback, so they wait until the slider rests. */
const MEASURE_AFTER_MS = 60;

let waiting: Promise<void> | undefined;
let running: { isAbandoned: boolean } | undefined;
/** Cancel was pressed while another render was waiting, and is meant for that one too. */
let skipsWaiting = false;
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

async function renderInTurn(): Promise<void> {
  waiting = undefined;
  clearTimeout(measureTimer);
  let freshness: 'current' | 'stopped' = 'stopped';
  running = { isAbandoned: false };
  try {
    if (skipsWaiting) throw new Error(CANCELLED);
    await render();
    freshness = 'current';
  } finally {
    running = undefined;
    if (!waiting) useStore.setState({ freshness });
  }
  measureTimer = setTimeout(() => detach(inTurn(measure)), MEASURE_AFTER_MS);
}

/** Brings the panes up to the settings. Requests made while one runs are served as one. */
export function refresh(): Promise<void> {
  useStore.setState({ freshness: 'updating' });
  skipsWaiting = false;
  // A render that fails after a newer one was asked for no longer matters.
  waiting ??= reported(() =>
    inTurn(renderInTurn).catch(
      (error: unknown) => (useStore.getState().engine && waiting) ?? Promise.reject(error),
    ),
  );
  return waiting;
}

/** Only long work has a share done. A short render is left to finish, so that scrubbing shows pictures. */
function cancelIfAbandoned(): void {
  if (running?.isAbandoned && useStore.getState().progress?.fraction !== undefined) detach(engine.cancel());
}

useStore.subscribe(cancelIfAbandoned);

/** Marks the running render as unwanted, and says whether there was one. */
export function abandonRender(): boolean {
  if (running) running.isAbandoned = true;
  cancelIfAbandoned();
  return running !== undefined;
}

export function cancel(): void {
  useStore.setState({ isPlaying: false });
  skipsWaiting = waiting !== undefined && useStore.getState().progress !== undefined;
  detach(engine.cancel());
}
