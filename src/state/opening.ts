import type { Decision, RecordingSummary, Source, SourceBlob } from '../engine/protocol';
import { engine, inTurn } from './connection';
import { pause } from './playback';
import { abandonRender, refresh } from './rendering';
import type { Sample } from './samples';
import { Asked, detach, reported, type State, useStore } from './store';

interface Opening {
  source: Source;
  sample?: Sample;
  /** A correction keeps its place on the timeline. */
  frame: number;
}

/** The files are kept so that a correction or an answer can open them again. */
let current: Opening | undefined;
let unanswered: Opening | undefined;

export function adopt(recording: RecordingSummary, frame: number, rest: Partial<State>): void {
  useStore.setState(({ settings }) => ({
    recording,
    settings: { ...settings, frame: Math.min(frame, Math.max(recording.frames - 1, 0)) },
    moment: undefined,
    measurement: undefined,
    freshness: 'updating',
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
      // Nothing has changed, so the interrupted picture is wanted after all.
      if (interrupts) detach(refresh());
      throw error;
    }
    await refresh();
  });
}

async function open(opening: Opening): Promise<void> {
  const { source, sample, frame } = opening;
  const result = await engine.open(source, { ...useStore.getState().settings, frame });
  if ('question' in result) {
    unanswered = opening;
    useStore.setState(result);
    throw new Asked(result.question.text);
  }
  current = opening;
  adopt(result.recording, frame, { sample, degradation: source.degradation });
  if (source.degradation) useStore.setState({ degradeControls: source.degradation });
}

export function openRecording(files: SourceBlob[]): Promise<void> {
  return open({ source: { files, choices: {} }, frame: 0 });
}

export function openSample(sample: Sample): Promise<void> {
  return load(async () => {
    const response = await fetch(`samples/${sample.file}`);
    if (!response.ok)
      throw new Error(`The sample ${sample.file} could not be downloaded (status ${response.status}).`);
    const files = [{ path: sample.file, blob: await response.blob() }];
    await open({ source: { files, choices: {}, degradation: sample.degradation }, sample, frame: 0 });
  });
}

function choose(opening: Opening | undefined, id: string, value: string, frame: number): Promise<void> {
  if (!opening) throw new Error('No recording is open.');
  // What was corrected in one scene says nothing about another.
  const choices = id === 'scene' ? { scene: value } : { ...opening.source.choices, [id]: value };
  const degradation = opening === current && id !== 'scene' ? useStore.getState().degradation : undefined;
  return open({
    ...opening,
    source: { files: opening.source.files, choices, degradation },
    frame: id === 'scene' ? 0 : frame,
  });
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
