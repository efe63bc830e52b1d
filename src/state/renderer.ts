import type { InputPictures, InputSummary, OutputSummary } from '../contract/messages';
import { CANCELLED } from '../contract/task';
import { scaleRegion } from '../imaging/inspection';
import { engine, inTurn } from './engine-client';
import { clearLayers, fetchLayers } from './layers';
import { showPicture } from './pictures';
import { detach, nextFrame, reported, type State, updateSettings, useStore } from './store';

/** Scores need a readback, so they wait until the slider rests. */
const MEASURE_AFTER_MS = 60;
const FINISH_AFTER_MS = 250;

let waiting: { done: Promise<void>; isPreview: boolean } | undefined;
let running: { isAbandoned: boolean; followsPreview: boolean } | undefined;
/** Cancel was pressed while another render was waiting, and is meant for that one too. */
let skipsWaiting = false;
let restTimer: number | undefined;

function showInputs(moment: InputSummary, pictures: InputPictures | undefined): void {
  if (!pictures) return;
  for (const pane of ['input', 'events', 'reference'] as const) showPicture(pane, pictures[pane]);
  showPicture('output', undefined);
  clearLayers();
  useStore.setState(({ moment: earlier, look }) => {
    // Another model may work on the same frame at another size.
    const isResized = look.region && earlier?.name === moment.name && earlier.width !== moment.width;
    const region = isResized ? scaleRegion(look.region, moment.width / earlier.width) : look.region;
    return { moment, output: undefined, look: region === look.region ? look : { ...look, region } };
  });
}

interface Restored {
  bitmap: ImageBitmap;
  summary: OutputSummary;
}

function restore(state: State, isPreview: boolean): Promise<Restored> {
  const restoring = engine.restore({ ...state.settings, isPreview });
  if (!state.isPlaying) return restoring;
  // The engine scores this frame and starts the next while the page draws. What fails says so when its turn comes.
  detach(
    Promise.all([restoring, engine.measure(true)]).then(([{ summary }, measured]) =>
      useStore.setState({ measurement: { ...measured, of: summary, isQuick: true } }),
    ),
  );
  detach(engine.readAhead({ ...state.settings, frame: nextFrame(state) }, { prepares: true }));
  return restoring;
}

async function withLayers(
  restoring: Promise<Restored>,
  state: State,
  moment: InputSummary,
): Promise<Restored & { showLayers: () => void }> {
  const restored = await restoring;
  // A layer that fails is reported, and does not cost the picture.
  const showLayers = await reported(() => fetchLayers(state, moment, true)).catch(() => clearLayers);
  return { ...restored, showLayers };
}

async function render(isPreview: boolean): Promise<void> {
  const state = useStore.getState();
  const { settings, recording, moment: shown } = state;
  if (!recording) return;
  // Within a recording the panes change together. A new one shows its input straight away.
  const showsAtOnce = !shown || recording.frames === 0;
  const seeking = engine.seek(settings, shown?.key);
  // Sent right behind, so that the engine does not wait for the page in between.
  const sent = showsAtOnce ? undefined : restore(state, isPreview);
  if (sent) detach(sent);
  const { moment, pictures } = await seeking.catch(async (error: unknown) => {
    await sent?.then(
      ({ bitmap }) => bitmap.close(),
      () => undefined,
    );
    throw error;
  });
  if (showsAtOnce) showInputs(moment, pictures);
  if (recording.frames === 0) return (await fetchLayers(state, moment, false))();
  const restoring = sent ?? restore(state, isPreview);
  let restored: Awaited<ReturnType<typeof withLayers>>;
  try {
    restored = await withLayers(restoring, state, moment);
  } finally {
    // In one tick with the output, or React would first render the panes without it.
    if (!showsAtOnce) showInputs(moment, pictures);
  }
  const { bitmap, summary, showLayers } = restored;
  showPicture('output', bitmap);
  showLayers();
  useStore.setState({ output: summary });
  if (summary.fromReference && useStore.getState().settings.fromReference) {
    updateSettings({ brightness: summary.brightness });
  }
}

export function wantsAnalysis({ panel, labTab, look }: State): boolean {
  return look.region !== undefined || (panel === 'lab' && labTab === 'look');
}

export async function measure(): Promise<void> {
  const state = useStore.getState();
  const { output, measurement, analysis, freshness, look } = state;
  if (!output || freshness !== 'current') return;
  if (measurement?.of !== output || measurement.isQuick)
    useStore.setState({ measurement: { ...(await engine.measure()), of: output } });
  if (wantsAnalysis(state) && analysis?.of !== output) {
    const found = await engine.lab.analyse(look.region);
    if (useStore.getState().look.region === look.region)
      useStore.setState({ analysis: { ...found, of: output } });
  }
}

async function renderInTurn(own: NonNullable<typeof waiting>): Promise<void> {
  if (waiting === own) waiting = undefined;
  clearTimeout(restTimer);
  let freshness: State['freshness'] = 'stopped';
  running = {
    isAbandoned: false,
    followsPreview: !own.isPreview && useStore.getState().output?.isPreview === true,
  };
  try {
    if (skipsWaiting) throw new Error(CANCELLED);
    await render(own.isPreview);
    freshness = useStore.getState().output?.isPreview ? 'preview' : 'current';
  } finally {
    running = undefined;
    if (!waiting) useStore.setState({ freshness });
  }
  restTimer =
    freshness === 'preview'
      ? window.setTimeout(() => detach(refresh()), FINISH_AFTER_MS)
      : window.setTimeout(() => detach(inTurn(measure)), MEASURE_AFTER_MS);
}

/** Brings the panes up to the settings. Requests made while one runs are served as one. */
export function refresh({ isPreview = false } = {}): Promise<void> {
  useStore.setState({ freshness: 'updating' });
  skipsWaiting = false;
  // The slider has moved on, so finishing the recipe for its last resting place is of no use.
  if (isPreview && running?.followsPreview) abandonRender();
  if (waiting) {
    waiting.isPreview &&= isPreview;
    return waiting.done;
  }
  const own = { isPreview, done: Promise.resolve() };
  waiting = own;
  // A render that fails after a newer one was asked for no longer matters.
  own.done = reported(() =>
    inTurn(() => renderInTurn(own)).catch((error: unknown) => {
      if (waiting === own) waiting = undefined;
      return (useStore.getState().engine && waiting?.done) ?? Promise.reject(error);
    }),
  );
  return own.done;
}

/** The render that a lost engine was on never ends by itself. */
export function forgetRender(): Promise<void> {
  running = undefined;
  return Promise.resolve();
}

/** Gives a new engine the picture that the panes show. One that is on its way needs no help. */
export async function renderAgain(): Promise<void> {
  if (!['current', 'preview'].includes(useStore.getState().freshness)) return;
  await render(false).catch((error: unknown) => {
    useStore.setState({ freshness: 'stopped' });
    throw error;
  });
  await measure();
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
  skipsWaiting =
    waiting !== undefined && useStore.getState().progress !== undefined && !useStore.getState().job;
  useStore.setState({ isPlaying: false, isLooping: false, job: undefined });
  detach(engine.cancel());
}

/** Runs `get` once the panes have caught up with the settings. A frame that failed is tried again. */
export async function whenCurrent<T>(get: () => Promise<T>): Promise<T> {
  for (;;) {
    const read = await reported(() =>
      inTurn(async () => (useStore.getState().freshness === 'current' ? { value: await get() } : undefined)),
    );
    if (read) return read.value;
    await refresh();
  }
}
