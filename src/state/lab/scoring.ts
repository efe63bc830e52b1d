import type { Scope, ScoreRow } from '../../contract/jobs';
import { currentChoices, load, open, reopening } from '../opening';
import { type State, useStore } from '../store';
import { describeSettings, describeSource } from './description';
import { runJob } from './jobs';
import type { ScoreSheet } from './results';

/** Rows arrive one by one; the tables and plots need not follow each. */
const SHOW_EVERY_MS = 500;

export function canScoreDataset({ recording, degradation }: State): boolean {
  return !degradation && (recording?.decisions.some(({ id }) => id === 'scene') ?? false);
}

/** Scores the selected model with its current recipe, and `rival` with its own. What was done stays if it is cancelled. */
export async function scoreFrames(scope: Scope, every: number, rival?: string): Promise<void> {
  const state = useStore.getState();
  const { settings, recording } = state;
  if (!recording || (scope === 'recording' && !recording.hasReference))
    throw new Error('Scoring needs reference frames, and this recording has none.');
  const requests = [
    settings,
    ...(rival && rival !== settings.model ? [{ ...settings, model: rival, recipe: {} }] : []),
  ];
  const sheet: ScoreSheet = {
    scope,
    every,
    requests,
    recordingId: recording.id,
    origin: { choices: currentChoices(), degradation: state.degradation },
    source: describeSource(state),
    described: requests.map((request) => describeSettings(state, request)),
    rows: [],
    skipped: [],
    isFinished: false,
  };
  let shownAt = 0;
  let isStarted = false;
  const show = (): void => {
    shownAt = performance.now();
    // Another drop clears the sheet, and its rows must not come back.
    if (!isStarted || useStore.getState().scores)
      useStore.setState({ scores: { ...sheet, rows: [...sheet.rows] } });
    isStarted = true;
  };
  try {
    await runJob('Scoring', { kind: 'scoring', scope, every, requests }, ({ rows = [], skipped }) => {
      sheet.rows.push(...rows);
      if (skipped) sheet.skipped.push(skipped);
      if (performance.now() - shownAt > SHOW_EVERY_MS) show();
    });
    sheet.isFinished = true;
  } finally {
    if (isStarted) show();
  }
}

/** Whether a row is of the pair on screen. */
export function isOnTimeline(
  { choices }: ScoreRow,
  { scores, recording, degradation }: Pick<State, 'scores' | 'recording' | 'degradation'>,
): boolean {
  if (!choices) return recording?.id === scores?.recordingId;
  const [scene, reference] = ['scene', 'seeReference'].map((id) =>
    recording?.decisions.find((each) => each.id === id),
  );
  const isSamePair = choices.seeReference
    ? reference?.value === choices.seeReference
    : !reference?.isCorrected;
  return !degradation && scene?.value === choices.scene && isSamePair;
}

/** Shows a scored frame as it was scored. */
export async function jumpTo(row: ScoreRow): Promise<void> {
  const { scores } = useStore.getState();
  const request = scores?.requests.find(({ model }) => model === row.model);
  if (!scores || !request) return;
  await load(async (engine) => {
    const { choices = scores.origin.choices } = row;
    if (!isOnTimeline(row, useStore.getState()))
      await open(engine, reopening(choices, scores.origin.degradation, row.frame));
    useStore.setState({ settings: { ...request, frame: row.frame, fromReference: true } });
  });
}
