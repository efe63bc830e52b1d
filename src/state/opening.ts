import type {
  Choices,
  Decision,
  Degradation,
  RecordingSummary,
  Source,
  SourceBlob,
} from '../contract/messages';
import { DEFAULT_SETTINGS } from '../contract/settings';
import { WHOLE_FRAME } from '../contract/view-settings';
import { hash } from '../imaging/random';
import { downloading, engine, inTurn } from './engine-client';
import { pause } from './playback';
import { abandonRender, refresh } from './renderer';
import { fetchSample, type Sample } from './samples';
import { Asked, detach, modelNamed, reported, type State, useStore } from './store';

export interface Opening {
  source: Source;
  sample?: Sample;
  excerpted?: State['excerpted'];
  /** A correction keeps its place on the timeline. */
  frame: number;
}

/** The files are kept so that a correction, an answer or a new engine can open them again. */
let current: Opening | undefined;
let unanswered: Opening | undefined;
let lastId = 0;

export function newRecordingId(): number {
  return ++lastId;
}

function filesOf(opening: Opening | undefined): SourceBlob[] | undefined {
  return opening && 'files' in opening.source ? opening.source.files : undefined;
}

export function currentChoices(): Choices {
  return current && 'files' in current.source ? current.source.choices : {};
}

/** The same for the same files, picked again in a later visit. */
export function fingerprint(): string | undefined {
  const files = filesOf(current);
  let sum = 0;
  for (const { path, blob } of files ?? []) {
    const facts = `${path.replace(/^\.?\//, '')} ${blob.size} ${blob instanceof File && blob.lastModified}`;
    let own = 0;
    for (let i = 0; i < facts.length; i++) own = hash(own + facts.charCodeAt(i));
    sum += own;
  }
  return files && `${files.length}-${sum.toString(36)}`;
}

export function adopt(recording: RecordingSummary, frame: number, rest: Partial<State>): void {
  useStore.setState(({ settings }) => ({
    recording,
    settings: { ...settings, frame: Math.min(frame, recording.positions - 1) },
    moment: undefined,
    measurement: undefined,
    freshness: 'updating',
    job: undefined,
    ...rest,
  }));
}

/** Changes the recording or the models, then shows the result. */
export function load(work: () => Promise<void>): Promise<void> {
  pause();
  const interrupts = abandonRender();
  return reported(async () => {
    try {
      await inTurn(() => {
        useStore.setState({ error: undefined, question: undefined });
        return work();
      });
    } catch (error) {
      // The interrupted picture is wanted after all, or a part of the work has succeeded.
      if (interrupts || (useStore.getState().recording && !useStore.getState().moment)) detach(refresh());
      throw error;
    }
    await refresh();
  });
}

/** Call within a turn. */
export async function open(opening: Opening, view?: Pick<State, 'settings' | 'look'>): Promise<void> {
  const { source, sample, excerpted, frame } = opening;
  const result = await engine.open(newRecordingId(), source, {
    ...(view ?? useStore.getState()).settings,
    frame,
  });
  if ('question' in result) {
    unanswered = opening;
    useStore.setState(result);
    throw new Asked(result.question.text);
  }
  const isSameDrop = filesOf(opening) !== undefined && filesOf(opening) === filesOf(current);
  const { look } = useStore.getState();
  // A zoom, a region and scores belong to what they were made on.
  const fresh = !isSameDrop && { look: { ...look, ...WHOLE_FRAME, region: undefined }, scores: undefined };
  current = opening;
  if (view) useStore.setState({ settings: view.settings, analysis: undefined });
  adopt(result.recording, frame, {
    sample,
    excerpted,
    degradation: source.degradation,
    isLive: 'burst' in source,
    ...fresh,
    ...(view && { look: view.look }),
  });
  if (source.degradation) useStore.setState({ degradeControls: source.degradation });
}

/** Opens with a link's or a pin's settings. Says whether their model is here; if not, the default one stands in. */
export async function openView(
  opening: Opening,
  { settings, look }: Pick<State, 'settings' | 'look'>,
): Promise<boolean> {
  const hasModel = modelNamed(useStore.getState(), settings.model) !== undefined;
  await open(opening, {
    look,
    settings: hasModel ? settings : { ...settings, model: DEFAULT_SETTINGS.model, recipe: {} },
  });
  return hasModel;
}

/** Gives the engine the open recording again, or newer frames in its place. The page keeps what it shows. */
export async function reopen(
  source = current?.source,
  degradation = useStore.getState().degradation,
): Promise<void> {
  const { recording, settings } = useStore.getState();
  if (!current || !source || !recording) return;
  await engine.open(recording.id, { ...source, degradation }, settings);
  current = { ...current, source };
}

export function openRecording(files: SourceBlob[]): Promise<void> {
  return open({ source: { files, choices: {} }, frame: 0 });
}

export async function sampleOpening(
  sample: Sample,
  degradation: Degradation | undefined,
  frame = 0,
): Promise<Opening> {
  return {
    source: { files: await downloading(fetchSample(sample)), choices: {}, degradation },
    sample,
    frame,
  };
}

export function openSample(sample: Sample): Promise<void> {
  return load(async () => open(await sampleOpening(sample, sample.degradation)));
}

/** The open files, read another way. */
export function reopening(
  choices: Choices,
  degradation: Degradation | undefined,
  frame: number,
  opening = current,
): Opening {
  const files = filesOf(opening);
  if (!files) throw new Error('No files are open.');
  return { ...opening, source: { files, choices, degradation }, frame };
}

function choose(opening: Opening | undefined, id: string, value: string, frame: number): Promise<void> {
  // What was corrected in one scene says nothing about another.
  if (id === 'scene') return open(reopening({ scene: value }, undefined, 0, opening));
  const earlier = opening && 'files' in opening.source ? opening.source.choices : {};
  const degradation = opening === current ? useStore.getState().degradation : undefined;
  return open(reopening({ ...earlier, [id]: value }, degradation, frame, opening));
}

function assertOffered(decisions: Decision[], id: string, value: string): void {
  const decision = decisions.find((each) => each.id === id);
  if (!decision)
    throw new Error(
      `This recording has no "${id}" to correct, only: ${decisions.map((each) => each.id).join(', ')}.`,
    );
  const values = decision.options?.map((option) => option.value);
  if (values && !values.includes(value))
    throw new Error(`${id} cannot be "${value}". Choose from: ${values.slice(0, 20).join(', ')}.`);
}

export function correct(id: string, value: string): Promise<void> {
  return load(() => {
    const { recording, settings } = useStore.getState();
    assertOffered(recording?.decisions ?? [], id, value);
    return choose(current, id, value, settings.frame);
  });
}

export function answer(id: string, value: string): Promise<void> {
  return load(() => choose(unanswered, id, value, unanswered?.frame ?? 0));
}

export function dismissQuestion(): void {
  unanswered = undefined;
  useStore.setState({ question: undefined });
}
