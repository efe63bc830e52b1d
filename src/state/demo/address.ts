/** Keeps the address and the stored settings in step with the view, and opens what an address names. */

import { DEFAULT_SETTINGS } from '../../contract/settings';
import { messageOf } from '../../contract/task';
import { DEFAULT_VIEW, EVENTS_WIPE, ofWholeFrame } from '../../contract/view-settings';
import { setOwnDegradation } from '../degrading';
import { announce, chosenModel, openRecording, whileSame } from '../notices';
import { loadInstead, openView, usable } from '../opening';
import { isAtHand, sampleOpening } from '../sample-opening';
import { SIMULATED } from '../samples';
import {
  degradationOfInput,
  detach,
  dismissNotice,
  firstFrame,
  modelNamed,
  type State,
  selectedModel,
  useStore,
} from '../store';
import { type Linked, OWN_MODEL, readLink, writeLink } from './link';
import { loadPreferences, savePreferences } from './preferences';

/** Safari allows 100 changes of address in 30 seconds. */
const WRITE_AFTER_MS = 350;
const FIRST_VIEW = {
  sample: SIMULATED[0],
  degradation: SIMULATED[0].degradation,
  settings: DEFAULT_SETTINGS,
  view: { ...DEFAULT_VIEW, ...EVENTS_WIPE },
};

const chosenFrame = ({ settings }: State): unknown => settings.frame;
const chosenB = ({ settings }: State): unknown => settings.fromReference || settings.brightness;

export function linkedOf(state: State): Linked {
  const { sample, settings, view, recording } = state;
  const model = selectedModel(state)?.provenance.weights === 'user' ? OWN_MODEL : settings.model;
  const fromReference = settings.fromReference && (recording?.hasPrompt ?? true);
  const frame = settings.frame + firstFrame(state);
  const degradation = degradationOfInput(state);
  const otherModel =
    modelNamed(state, view.otherModel)?.provenance.weights === 'user' ? OWN_MODEL : view.otherModel;
  return {
    sample,
    degradation,
    view: { ...view, otherModel },
    settings: { ...settings, model, frame, fromReference },
  };
}

export function addressOf(state: State): string {
  return new URL(`#${writeLink(linkedOf(state))}`, location.origin + location.pathname).href;
}

interface Addressed extends Linked {
  notice?: string;
  /** The link, if its view is of files that have yet to be dropped. */
  awaited?: Linked;
}

function readAddress(address: string, isFirst: boolean): Addressed {
  const text = new URL(address).hash.slice(1);
  let stored: ReturnType<typeof loadPreferences>;
  try {
    stored = loadPreferences();
  } catch (error) {
    if (!text)
      return { ...FIRST_VIEW, notice: `The defaults stand in for the stored settings: ${messageOf(error)}` };
  }
  if (!text) return { ...FIRST_VIEW, ...stored };
  try {
    const linked = readLink(text);
    // After a reload the address is our own, and the store knows what a link may not say.
    const own =
      isFirst && history.state === text && stored
        ? { ...stored.settings, frame: linked.settings.frame }
        : linked.settings;
    if (linked.sample) return { ...linked, settings: own };
    const degrade = linked.degradation ? ' switch Degrade on,' : '';
    const notice = `This view was of files that its link does not hold. Drop them here,${degrade} and go to frame ${own.frame}.`;
    return {
      ...FIRST_VIEW,
      settings: { ...own, frame: 0 },
      view: ofWholeFrame(linked.view),
      notice,
      awaited: linked,
    };
  } catch {
    return { ...FIRST_VIEW, notice: 'This link is damaged or cut short, so the default view is shown.' };
  }
}

let awaitedView: Linked | undefined;

const hasOwnFiles = ({ recording, sample, excerpted, isLive }: State): boolean =>
  recording !== undefined && !sample && !excerpted && !isLive;

/** Once files are dropped for a link, the rest of its view is named until it is on screen. */
function remindOfView(state: State, previous: State): void {
  if (!awaitedView || !hasOwnFiles(state) || openRecording(state) === openRecording(previous)) return;
  const { settings, degradation } = awaitedView;
  awaitedView = undefined;
  const isElsewhere = (now: State): boolean =>
    hasOwnFiles(now) && (now.settings.frame !== settings.frame || Boolean(degradation && !now.degradation));
  if (isElsewhere(state))
    announce(
      `The link’s view is of frame ${settings.frame}${degradation ? ', with Degrade on' : ''}.`,
      isElsewhere,
    );
}

/** What was shown ahead of a first view that never came must not stand in the way of the next recording. */
function withoutFirstView(error: unknown): never {
  const { recording, settings } = useStore.getState();
  if (!recording) useStore.setState({ sample: undefined, settings: usable(settings), freshness: 'stopped' });
  throw error;
}

function openAddressed(
  { sample = SIMULATED[0], degradation, notice, awaited, ...linked }: Addressed,
  isFirst: boolean,
): Promise<void> {
  awaitedView = awaited;
  if (awaited?.degradation) setOwnDegradation(awaited.degradation);
  // Shown before the engine is up, and the user's to change from then on.
  if (isFirst) useStore.setState({ sample, ...linked });
  return loadInstead(async (engine, signal) => {
    const hasModel = await sampleOpening(sample, degradation, linked.settings.frame, signal)
      .then((opening) => openView(engine, opening, isFirst ? useStore.getState() : linked, signal))
      .catch(withoutFirstView);
    const missing =
      !hasModel && 'This view needs a model that is not in this browser, so the default one is shown.';
    const text = [notice, missing].filter(Boolean).join(' ');
    const parts = notice && !awaited ? [chosenModel, chosenFrame, chosenB] : missing ? [chosenModel] : [];
    if (text) announce(text, whileSame(openRecording, ...parts));
    else dismissNotice();
  });
}

/** A link to a real recording downloads nothing by itself. */
export async function openAddress(address = location.href): Promise<void> {
  const isFirst = !useStore.getState().engine;
  const addressed = readAddress(address, isFirst);
  const { sample } = addressed;
  if (!sample?.real || (await isAtHand(sample))) return openAddressed(addressed, isFirst);
  useStore.setState({ offered: { real: sample.real, open: () => openAddressed(addressed, false) } });
  if (isFirst) await openAddressed(FIRST_VIEW, true);
}

export function followAddress(): void {
  let timer: number | undefined;
  const write = (): void => {
    const state = useStore.getState();
    timer = undefined;
    if (!state.recording) return;
    savePreferences(state);
    const text = writeLink(linkedOf(state));
    if (
      text === (location.hash.slice(1) || writeLink(FIRST_VIEW)) &&
      (history.state === text || !location.hash)
    )
      return;
    history.replaceState(text, '', `#${text}`);
  };
  useStore.subscribe((state, previous) => {
    const hasChanged = (['settings', 'view', 'recording', 'degradeControls'] as const).some(
      (part) => state[part] !== previous[part],
    );
    if (hasChanged) timer ??= window.setTimeout(write, WRITE_AFTER_MS);
  });
  useStore.subscribe(remindOfView);
  addEventListener('beforeunload', write);
  addEventListener('hashchange', ({ newURL }) => detach(openAddress(newURL)));
}
