import { ablationsOf, type Scope, type ScoreRow } from '../../contract/jobs';
import { type MetricId, metricsWith } from '../../metrics/list';
import { choicesOf, currentOpening, load, type Opening, open, reopening, usable } from '../opening';
import { degradationOfInput, firstFrame, type State, useStore } from '../store';
import { changedConditions, conditionsOf } from './conditions';
import { describeSource } from './description';
import { runJob } from './jobs';
import type { ScoreSheet } from './results';
import { startStudy } from './studies';

/** Rows arrive one by one; the tables and plots need not follow each. */
const SHOW_EVERY_MS = 500;

export function canScoreDataset({ recording, degradation }: State): boolean {
  return !degradation && (recording?.decisions.some(({ id }) => id === 'scene') ?? false);
}

interface Scoring {
  scope: Scope;
  every: number;
  /** The optional ones. */
  metrics: MetricId[];
  /** Other methods, each with its own recipe. */
  rivals: string[] | 'ablations';
}

/** Scores the selected model with its current recipe, and its rivals. What was done stays if it is cancelled. */
export async function scoreFrames({ scope, every, metrics, rivals }: Scoring): Promise<void> {
  const state = useStore.getState();
  const { settings, recording } = state;
  const opening = currentOpening();
  if (!recording || !opening || (scope === 'recording' && !recording.hasReference))
    throw new Error('Scoring needs reference frames, and this recording has none.');
  const requests =
    rivals === 'ablations'
      ? ablationsOf(settings)
      : [settings, ...rivals.map((model) => ({ ...settings, model, recipe: {} }))];
  const sheet: ScoreSheet = {
    scope,
    every,
    requests,
    name: recording.name,
    opening: { ...opening, source: { ...opening.source, degradation: state.degradation } },
    degradation: degradationOfInput(state),
    conditions: requests.map((request) => conditionsOf(state, request)),
    source: describeSource(state),
    methods: [],
    metrics: metricsWith(metrics),
    rows: [],
    skipped: [],
    notes: [],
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
    await runJob(
      'Scoring',
      { kind: 'scoring', scope, every, requests, metrics, firstFrame: firstFrame(state) },
      ({ rows = [], methods = sheet.methods, skipped, note }) => {
        sheet.methods = methods;
        if (note) sheet.notes.push(note);
        sheet.rows.push(...rows);
        if (skipped) sheet.skipped.push(skipped);
        if (performance.now() - shownAt > SHOW_EVERY_MS) show();
      },
    );
    sheet.isFinished = true;
  } finally {
    if (isStarted) show();
  }
}

/** Opening other files clears the sheet. For an opening that is only a detour, this keeps it. */
export async function keepingScores<T>(opening: () => Promise<T>): Promise<T> {
  const { scores } = useStore.getState();
  const result = await opening();
  useStore.setState({ scores });
  return result;
}

/** A sample is fetched, and an excerpt copied, anew each time. */
function identityOf({ source, sample, excerpted }: Opening): unknown {
  return (
    sample ?? excerpted?.pin ?? ('files' in source ? source.files : 'burst' in source && source.burst.frames)
  );
}

function isSameDrop({ opening }: ScoreSheet): boolean {
  const current = currentOpening();
  return current !== undefined && identityOf(current) === identityOf(opening);
}

/** Whether the scored files are open, and are read as they were. A data set's sheet holds all its scenes. */
function isSameRecording(sheet: ScoreSheet): boolean {
  const [now, then] = [currentOpening(), sheet.opening].map(
    (each) => each && JSON.stringify(choicesOf(each)),
  );
  return isSameDrop(sheet) && (sheet.scope === 'dataset' || now === then);
}

/** The names of what has changed since the sheet was made. */
export function changesSince(sheet: ScoreSheet, state: State): string[] {
  return [...(isSameRecording(sheet) ? [] : ['Recording']), ...changedConditions(state, sheet.conditions)];
}

/** Tells the rows that are of the pair on screen. */
export function onTimeline(
  sheet: ScoreSheet,
  { recording, degradation }: Pick<State, 'recording' | 'degradation'>,
): (row: ScoreRow) => boolean {
  const isOpen =
    isSameRecording(sheet) &&
    JSON.stringify(degradation) === JSON.stringify(sheet.opening.source.degradation);
  const [scene, reference] = ['scene', 'seeReference'].map((id) =>
    recording?.decisions.find((each) => each.id === id),
  );
  return ({ choices }) => {
    if (!isOpen || !choices) return isOpen;
    const isSamePair = choices.seeReference
      ? reference?.value === choices.seeReference
      : !reference?.isCorrected;
    return scene?.value === choices.scene && isSamePair;
  };
}

/** Shows a scored frame as it was scored. */
export async function jumpTo(row: ScoreRow): Promise<void> {
  const { scores } = useStore.getState();
  const request = scores?.requests[scores.methods.findIndex(({ name }) => name === row.method)];
  if (!scores || !request) return;
  const { opening } = scores;
  const { ablation, ...settings } = request;
  const frame = row.frame - firstFrame(opening);
  await load(async (engine, signal) => {
    if (!onTimeline(scores, useStore.getState())(row)) {
      const scored = row.choices
        ? reopening(row.choices, opening.source.degradation, frame, opening)
        : { ...opening, frame };
      await keepingScores(() => open(engine, scored, { signal }));
    }
    useStore.setState({ settings: usable({ ...settings, frame, fromReference: true }) });
  });
  // Spoiled events are no setting, and show only in their comparison.
  if (ablation) startStudy({ kind: 'ablation' });
}
