/** The page's line to the engine. When the engine is lost, another takes over and the work is done again. */
import pLimit from 'p-limit';
import type { BackendChoice, Notice } from '../contract/messages';
import type { StoredModel } from '../models/stored-model';
import { EngineWorker, type Loss } from './engine-worker';
import { detach, reported, useStore } from './store';

const MOST_ATTEMPTS = 3;
/** In seconds of silence. One step of a user's model, or on an emulated GPU, may rightly take minutes. */
const PATIENCE = { usual: 30, long: 600 };
const LOSSES: Record<Loss['kind'], string> = {
  gpu: 'The GPU failed',
  frozen: 'A run froze',
  crashed: 'The engine crashed',
};

/** Opening, rendering and reading take turns, so that each sees the settings that the last left. */
const turns = pLimit(1);
const history = { gpuFailures: 0, freezes: 0 };
let unsaved: StoredModel[] = [];
/** A slow network is no freeze. */
const downloads = { byPage: 0, byEngine: false };
let interrupt: (() => void) | undefined;
/** What brings a new engine back to where the last one was, in order. */
const resumeSteps: (() => Promise<void>)[] = [];
/** A step that keeps killing the engine is left out, so that something else can be opened. */
let stepsLeftOut = 0;

function backendChoice(): BackendChoice {
  const choice = new URLSearchParams(location.search).get('backend');
  if (history.gpuFailures > 1) return 'failed';
  return choice === 'webgpu' || choice === 'cpu' ? choice : 'auto';
}

function threadChoice(): number | undefined {
  const threads = Number(new URLSearchParams(location.search).get('threads'));
  return threads >= 1 ? Math.floor(threads) : undefined;
}

function onNotice(notice: Notice): void {
  if ('runtimeShare' in notice || 'progress' in notice) useStore.setState(notice);
  if ('isDownloading' in notice) downloads.byEngine = notice.isDownloading;
  if ('recording' in notice && notice.recording.id === useStore.getState().recording?.id)
    useStore.setState(notice);
}

function spawn(): EngineWorker {
  const onLoss = (): void => (interrupt ? interrupt() : detach(reported(earlierTurns)));
  return new EngineWorker({ backend: backendChoice(), threads: threadChoice(), unsaved }, onNotice, onLoss);
}

let life = spawn();
let ready = life.started.then((summary) => useStore.setState({ engine: summary }));
export let engine = life.remote;

function restart({ kind, detail }: Loss): void {
  if (kind === 'frozen') history.freezes++;
  if (kind === 'gpu' || (kind === 'frozen' && useStore.getState().engine?.backend === 'webgpu'))
    history.gpuFailures++;
  const outcome = history.gpuFailures > 1 ? 'Evlux goes on with the CPU' : 'Evlux has restarted its engine';
  useStore.setState({
    progress: undefined,
    notice: `${LOSSES[kind]} (${detail}). ${outcome}, at the same frame and settings.`,
  });
  downloads.byEngine = false;
  life = spawn();
  engine = life.remote;
  ready = life.started.then(async (summary) => {
    useStore.setState({ engine: summary });
    // A step that fails in the ordinary way must not keep every later turn from running.
    await reported(async () => {
      for (const step of resumeSteps.slice(0, Math.max(resumeSteps.length - stepsLeftOut, 0))) await step();
    }).catch(() => undefined);
  });
}

/** Counts ticks, not time, so that a laptop's sleep is no freeze. */
function watchForFreeze(): number {
  life.silence = 0;
  return window.setInterval(() => {
    if (downloads.byPage > 0 || downloads.byEngine) return;
    const { engine: summary, draft } = useStore.getState();
    const mayBeSlow =
      !summary ||
      summary.isSoftware ||
      draft ||
      summary.models.some(({ id, provenance }) => provenance.weights === 'user' && isInUse(id));
    const patience = PATIENCE[mayBeSlow ? 'long' : 'usual'] * 4 ** history.freezes;
    if (++life.silence > patience) life.lose({ kind: 'frozen', detail: `no sign of life for ${patience} s` });
  }, 1000);
}

function isInUse(model: string): boolean {
  const { settings, job, study } = useStore.getState();
  return settings.model === model || job !== undefined || study !== undefined;
}

async function surviving<T>(work: () => Promise<T>): Promise<T> {
  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    if (life.loss) restart(life.loss);
    const watch = watchForFreeze();
    try {
      const outcome = await new Promise<{ result: T } | undefined>((resolve, reject) => {
        interrupt = () => resolve(undefined);
        ready.then(work).then((result) => resolve({ result }), reject);
      });
      if (!outcome) continue;
      stepsLeftOut = 0;
      return outcome.result;
    } finally {
      interrupt = undefined;
      clearInterval(watch);
    }
  }
  stepsLeftOut++;
  useStore.setState({ freshness: 'stopped', notice: undefined });
  throw new Error(
    `The engine stopped ${MOST_ATTEMPTS} times on this (${life.loss?.detail}). Try a smaller frame or another model.`,
  );
}

/** `work` may be run again from its start, on a new engine. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  return turns(() => surviving(work));
}

export function earlierTurns(): Promise<void> {
  return inTurn(() => Promise.resolve());
}

export function downloading<T>(download: Promise<T>): Promise<T> {
  downloads.byPage++;
  return download.finally(() => downloads.byPage--);
}

export function resumeWith(...steps: (() => Promise<void>)[]): void {
  resumeSteps.push(...steps);
}

/** Call within a turn, after any change to the added models. */
export async function rememberUnsavedModels(): Promise<void> {
  unsaved = await engine.unsavedModels();
}
