import { proxy } from 'comlink';
import type { Choices, Degradation, RecordingSummary, Source, SourceBlob } from '../contract/messages';
import { DEFAULT_SETTINGS, type Settings } from '../contract/settings';
import { Cancelled } from '../contract/task';
import { isEventsWipe, ofWholeFrame } from '../contract/view-settings';
import type { Dropped } from '../formats/open';
import type { FileTree } from '../formats/tree/tree';
import { hash } from '../imaging/random';
import type { RemoteEngine } from './engine-worker';
import { pause } from './playback';
import type { Sample } from './samples';
import { client, renderer } from './services';
import { Asked, detach, modelNamed, type State, selectedModel, updateSettings, useStore } from './store';

export interface Opening {
  source: Source;
  /** A large folder stays with the page, and the engine asks for its parts. The source then has a few of its files, which tell it from others. */
  tree?: FileTree;
  sample?: Sample;
  excerpted?: State['excerpted'];
  /** A correction keeps its place on the timeline. */
  frame: number;
}

const PLAIN_PICTURE = { output: 'picture', against: 'reference' } as const;

/** The files are kept so that a correction, an answer or a new engine can open them again. */
let current: Opening | undefined;
let unanswered: Opening | undefined;
let lastId = 0;
let newestOpening = new AbortController();

export function newRecordingId(): number {
  return ++lastId;
}

/** Calls off whatever is still being opened. */
function supersedeOpenings(): void {
  newestOpening.abort(new Cancelled());
  newestOpening = new AbortController();
}

/** Tells when the next drop, sample, pin or link comes. */
export function nextOpening(): AbortSignal {
  return newestOpening.signal;
}

function droppedOf(opening: Opening | undefined): Dropped | undefined {
  return opening && 'files' in opening.source ? opening.source : undefined;
}

/** The user's open files, if they lack events or frames that a new drop may bring. */
export function incompleteDrop(): Dropped['earlier'] {
  const { recording, sample } = useStore.getState();
  const dropped = droppedOf(current);
  const isComplete = recording && recording.frames > 0 && recording.original.hasEvents;
  return dropped && !isComplete && !sample && !current?.tree
    ? { files: dropped.files, choices: dropped.choices }
    : undefined;
}

function filesOf(opening: Opening | undefined): SourceBlob[] | undefined {
  return droppedOf(opening)?.files;
}

export function currentOpening(): Opening | undefined {
  return current;
}

export function choicesOf(opening: Opening | undefined): Choices {
  return droppedOf(opening)?.choices ?? {};
}

export function currentChoices(): Choices {
  return choicesOf(current);
}

/** The same for the same files, picked again in a later visit. */
export function fingerprint(): string | undefined {
  const files = filesOf(current)?.concat(droppedOf(current)?.earlier?.files ?? []);
  let sum = 0;
  for (const { path, blob } of files ?? []) {
    const facts = `${path.replace(/^\.?\//, '')} ${blob.size} ${blob instanceof File && blob.lastModified}`;
    let own = 0;
    for (let i = 0; i < facts.length; i++) own = hash(own + facts.charCodeAt(i));
    sum += own;
  }
  return files?.length ? `${files.length}-${sum.toString(36)}` : undefined;
}

export function adopt(recording: RecordingSummary, frame: number, rest: Partial<State>): void {
  useStore.setState(({ settings }) => ({
    recording,
    settings: { ...settings, frame: Math.min(frame, recording.positions - 1) },
    input: undefined,
    measurement: undefined,
    freshness: 'updating',
    job: undefined,
    ...rest,
  }));
}

/** `signal` tells when another recording is asked for. */
type Loading = (engine: RemoteEngine, signal: AbortSignal) => Promise<void>;

/** Changes the recording or the models, then shows the result. */
export async function load(work: Loading): Promise<void> {
  const signal = nextOpening();
  pause();
  const interrupts = renderer.abandon();
  try {
    await client.inTurn(async (engine) => {
      useStore.setState({ error: undefined, question: undefined });
      await work(engine, signal);
      useStore.setState({ freshness: 'updating' });
    });
  } catch (error) {
    // The interrupted picture is wanted after all, or a part of the work has succeeded.
    if (interrupts || (useStore.getState().recording && !useStore.getState().input))
      detach(renderer.refresh());
    throw error;
  }
  await renderer.refresh();
}

/** Loads another recording, in place of those that are still being opened. */
export function loadInstead(work: Loading): Promise<void> {
  supersedeOpenings();
  return load(work);
}

type Viewed = Pick<State, 'settings' | 'view'>;

export async function open(
  engine: RemoteEngine,
  opening: Opening,
  { viewed, signal }: { viewed?: Viewed; signal: AbortSignal },
): Promise<void> {
  const { source, tree, sample, excerpted, frame } = opening;
  const cancel = (): void => detach(engine.cancel());
  signal.throwIfAborted();
  signal.addEventListener('abort', cancel);
  const result = await engine
    .open(
      newRecordingId(),
      source,
      { ...(viewed ?? useStore.getState()).settings, frame },
      tree && proxy(tree),
    )
    .finally(() => signal.removeEventListener('abort', cancel));
  if (result.question) {
    unanswered = opening;
    useStore.setState({ question: result.question });
    throw new Asked(result.question.text);
  }
  const isSameDrop = filesOf(opening) !== undefined && filesOf(opening) === filesOf(current);
  const { view: earlier, sample: left } = useStore.getState();
  // The first screen's wipe is for the samples. The user's files may have no events.
  const view = left && !sample && isEventsWipe(earlier) ? { ...earlier, ...PLAIN_PICTURE } : earlier;
  // A zoom, a region and scores belong to what they were made on.
  const fresh = !isSameDrop && { view: ofWholeFrame(view), scores: undefined };
  const standsAlone = 'files' in source && !result.recording.decisions.some(({ id }) => id === 'joined');
  current = standsAlone ? { ...opening, source: { ...source, earlier: undefined } } : opening;
  if (viewed) useStore.setState({ settings: viewed.settings, analysis: undefined });
  else if (fresh && selectedModel(useStore.getState())?.group === 'results')
    updateSettings({ model: DEFAULT_SETTINGS.model });
  adopt(result.recording, frame, {
    sample,
    excerpted,
    degradation: source.degradation,
    isLive: 'burst' in source,
    ...fresh,
    ...(viewed && { view: viewed.view }),
  });
  if (source.degradation) useStore.setState({ degradeControls: source.degradation });
}

/** The default model stands in for one that is not here. */
export function usable(settings: Settings): Settings {
  const hasModel = modelNamed(useStore.getState(), settings.model);
  return hasModel ? settings : { ...settings, model: DEFAULT_SETTINGS.model, recipe: {} };
}

/** Opens with a link's or a pin's settings. Says whether their model is here. */
export async function openView(
  engine: RemoteEngine,
  opening: Opening,
  { settings, view }: Viewed,
  signal: AbortSignal,
): Promise<boolean> {
  const used = usable(settings);
  await open(engine, opening, { viewed: { view, settings: used }, signal });
  return used === settings;
}

/** Gives the engine the open recording again, or newer frames in its place. The page keeps what it shows. */
export async function reopen(
  engine: RemoteEngine,
  source = current?.source,
  degradation = useStore.getState().degradation,
): Promise<void> {
  const { recording, settings } = useStore.getState();
  if (!current || !source || !recording) return;
  await engine.open(recording.id, { ...source, degradation }, settings, current.tree && proxy(current.tree));
  current = { ...current, source };
}

/** A stopped camera's last frames become a recording like any other, whose state starts at its first frame. */
export async function settleBurst(engine: RemoteEngine): Promise<void> {
  if (current && 'burst' in current.source && !useStore.getState().isLive)
    await reopen(engine, { burst: { ...current.source.burst, camera: undefined } });
}

/** The open files, read another way. */
export function reopening(
  choices: Choices,
  degradation: Degradation | undefined,
  frame: number,
  opening = current,
): Opening {
  const dropped = droppedOf(opening);
  if (!dropped) throw new Error('No files are open.');
  return { ...opening, source: { ...dropped, choices, degradation }, frame };
}

export function unansweredOpening(): Opening | undefined {
  return unanswered;
}

export function dismissQuestion(): void {
  unanswered = undefined;
  useStore.setState({ question: undefined });
}
