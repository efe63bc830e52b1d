/** Several restorations of the current frame, side by side. A study follows the settings while it is open. */
import { readsEvents } from '../../contract/event-origin';
import { ABLATIONS, ablationsOf } from '../../contract/jobs';
import type { InputSummary } from '../../contract/messages';
import type { RestoreSettings } from '../../contract/settings';
import { Cancelled, isCancellation, messageOf } from '../../contract/task';
import { closePicture, showPicture } from '../pictures';
import { pause } from '../playback';
import { client } from '../services';
import { detach, modelNamed, type State, selectedModel, showError, useStore } from '../store';
import type { StudyCell, StudySpec } from './results';

export const SWEEP = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
export const MOST_CELLS = 12;

/** Events change a picture far less than it errs, so their maps are magnified more. */
export function changeGain({ view }: State): number {
  return 4 * view.errorGain;
}

interface Planned extends Omit<StudyCell, 'id'> {
  changes: Partial<RestoreSettings>;
}

const NO_EVENTS = 'This frame gives the model no events, so there is nothing to ablate.';

function lacksEvents({ eventOrigin, eventCount, filter }: InputSummary): boolean {
  return eventOrigin === 'none' || (filter ?? { eventCount }).eventCount === 0;
}

function ablationPlan(state: State): Planned[] {
  const isAlone = (state.recording?.frames ?? 0) < 2;
  return ablationsOf(state.settings).map(({ useEvents, ablation }) => ({
    title: ablation ? ABLATIONS[ablation] : useEvents ? 'Its own events' : ABLATIONS.none,
    changes: { useEvents, ablation },
    problem: ablation === 'foreign' && isAlone ? 'This recording has no other frame.' : undefined,
  }));
}

/** A model that makes its own events is trained towards those of the reference frames. */
function mapsPlan(state: State): Planned[] {
  const { shows = [], events } = selectedModel(state) ?? {};
  const maps: Omit<Planned, 'changes'>[] = [
    { title: 'Raw events', map: 'raw' },
    ...shows.map(({ label }, map) => ({ title: label, map })),
    { title: 'Output' },
  ];
  if (events?.rule === 'colour' && state.recording?.hasReference)
    maps.splice(2, 0, { title: 'Reference events', map: 'reference' });
  return maps.map((each) => ({ ...each, changes: {} }));
}

function planOf(spec: StudySpec, state: State): Planned[] {
  const { recipe, model: selected } = state.settings;
  const at = (brightness: number): Planned => ({
    title: `B ${brightness}`,
    changes: { brightness, fromReference: false },
  });
  if (spec.kind === 'ablation') return ablationPlan(state);
  if (spec.kind === 'maps') return mapsPlan(state);
  if (spec.kind === 'brightnesses') return spec.values.map(at);
  if (spec.kind === 'models') {
    return spec.models.map((model) => ({
      title: modelNamed(state, model)?.name ?? model,
      changes: { model, recipe: model === selected ? recipe : {} },
    }));
  }
  const own = recipe.match ?? selectedModel(state)?.recipe.match ?? 'none';
  return SWEEP.map(at).flatMap(({ title, changes }) => [
    { title, changes: { ...changes, recipe: { ...recipe, match: own === 'none' ? 'gain' : own } } },
    { title, changes: { ...changes, recipe: { ...recipe, match: 'none' } }, isHidden: true },
  ]);
}

/** Changes whenever the study's pictures would. */
function keyOf({ study, settings, recording, view }: State): string | undefined {
  if (!study) return undefined;
  const setsB = study.spec.kind === 'sweep' || study.spec.kind === 'brightnesses';
  const followsReference = settings.fromReference && recording?.hasPrompt;
  const brightness = setsB ? undefined : followsReference ? 'reference' : settings.brightness;
  return JSON.stringify([
    study.spec,
    { ...settings, brightness, fromReference: undefined },
    recording?.id,
    view.region,
    view.errorGain,
  ]);
}

function clearCells(): void {
  for (const { id } of useStore.getState().study?.cells ?? []) {
    for (const each of [id, `${id} change`]) showPicture(each, undefined);
  }
}

function updateCell(index: number, changes: Partial<StudyCell>): void {
  useStore.setState(({ study }) => ({
    study: study && { ...study, cells: study.cells.with(index, { ...study.cells[index], ...changes }) },
  }));
}

function endStudy(): Promise<void> {
  return client.inTurn((engine) => engine.endStudy());
}

let runs = 0;

async function run(spec: StudySpec): Promise<void> {
  const id = ++runs;
  const state = useStore.getState();
  const plan = planOf(spec, state);
  clearCells();
  const cells = plan.map(({ changes: _changes, ...cell }, index) => ({ ...cell, id: `study ${index}` }));
  useStore.setState({ study: { spec, cells, isFinished: false } });
  const base = spec.kind === 'ablation' ? { ...state.settings, useEvents: true } : undefined;
  const options = {
    region: state.view.region,
    regionFrameWidth: state.input?.width,
    changeGain: changeGain(state),
    base,
  };
  let isCancelled = false;
  for (const [index, { changes, problem, map }] of plan.entries()) {
    if (problem) continue;
    // An open ablation follows the settings to frames without events too.
    const own = useStore.getState().study?.cells[0].result?.input;
    if (base && own && lacksEvents(own)) {
      updateCell(index, { problem: NO_EVENTS });
      continue;
    }
    try {
      await client.inTurn(async (engine) => {
        if (id !== runs) return;
        if (isCancelled) throw new Cancelled();
        const { picture, change, variant } = await engine.variant(
          { ...state.settings, ...changes },
          { ...options, map },
        );
        if (id !== runs) return [picture, change].forEach(closePicture);
        showPicture(cells[index].id, picture);
        showPicture(`${cells[index].id} change`, change);
        updateCell(index, { result: variant });
      });
    } catch (error) {
      isCancelled = isCancellation(error);
      if (id === runs) updateCell(index, { problem: messageOf(error) });
    }
    if (id !== runs) return;
  }
  await endStudy();
  if (id === runs) useStore.setState(({ study }) => ({ study: study && { ...study, isFinished: true } }));
}

export function startStudy(spec: StudySpec): void {
  const state = useStore.getState();
  const model = selectedModel(state);
  if (!state.recording?.frames) return showError('A comparison needs frames.');
  if (spec.kind === 'ablation' && !readsEvents(model))
    return showError(`${model?.name} takes no events, so there is nothing to ablate.`);
  if (spec.kind === 'ablation' && state.freshness !== 'updating' && state.input && lacksEvents(state.input))
    return showError(NO_EVENTS);
  pause();
  clearCells();
  served = undefined;
  useStore.setState({ study: { spec, cells: [], isFinished: false }, error: undefined });
}

export function closeStudy(): void {
  runs++;
  served = undefined;
  clearCells();
  useStore.setState({ study: undefined });
  detach(endStudy());
}

let served: string | undefined;

export function followStudy(): void {
  useStore.subscribe((state, previous) => {
    const { study, isPlaying, isLive, slide, recording } = state;
    if (!study) return;
    if (isPlaying || isLive || slide !== undefined || !recording?.frames) return closeStudy();
    // A model can be replaced under its own id.
    if (keyOf(state) === served && state.engine?.models === previous.engine?.models) return;
    served = keyOf(state);
    // What the last run kept was for other settings.
    detach(endStudy());
    detach(run(study.spec));
  });
}
