/** Every command, once. The keys, the palette, the help and the panels' buttons all read this. */

import { DEFAULT_SETTINGS } from '../../contract/settings';
import { EVENTS_WIPE, EXPOSURE_BOUNDS, type ViewSettings, WHOLE_FRAME } from '../../contract/view-settings';
import { openBenchmark } from '../../state/bench/address';
import { startPresenting, stepSlide, stopPresenting, toggleLoop } from '../../state/demo/presenting';
import { endTour, showStep } from '../../state/demo/tour';
import { startWebcam, stopWebcam } from '../../state/demo/webcam';
import { exportNpy, exportPng, exportVideo } from '../../state/lab/exporting';
import { pinCase } from '../../state/lab/pinning';
import { scoreFrames } from '../../state/lab/scoring';
import { closeStudy, startStudy } from '../../state/lab/studies';
import { goTo, pause, step, togglePlay } from '../../state/playback';
import { undoRemoval } from '../../state/removals';
import { openSample } from '../../state/sample-opening';
import { REAL, SIMULATED } from '../../state/samples';
import { renderer } from '../../state/services';
import { change, nudgeBrightness } from '../../state/settings';
import {
  closePanel,
  detach,
  dismissError,
  dismissNotice,
  type State,
  selectedModel,
  showDialog,
  togglePanel,
  useStore,
} from '../../state/store';
import { changeView, setRegion, zoomBy } from '../../state/view';
import { actualSize } from '../panes/placement';

export interface Command {
  id: string;
  label: string;
  /** On a button, where there is less room. */
  short?: string;
  /** Other words by which the palette finds it. */
  words?: string;
  /** As `KeyboardEvent.key` has them. `Ctrl+` stands for ⌘ too. */
  keys?: string[];
  run(state: State): unknown;
  /** For a command that lasts as long as its key is held. */
  release?(): void;
  isAvailable?(state: State): unknown;
  isOn?(state: State): boolean;
}

const FAST_STEP = 10;
const ZOOM_STEP = 1.5;
const NEXT_ERROR_MAP: Record<ViewSettings['output'], ViewSettings['output']> = {
  picture: 'absolute',
  wipe: 'absolute',
  absolute: 'signed',
  signed: 'picture',
};

const isPresenting = ({ slide }: State): boolean => slide !== undefined;
const hasFrames = ({ recording }: State): unknown => recording?.frames;
const hasTimeline = ({ isLive }: State): boolean => !isLive;

function expose({ view }: State, stops: number): void {
  changeView({
    exposure: Math.min(Math.max(view.exposure + stops, EXPOSURE_BOUNDS.min), EXPOSURE_BOUNDS.max),
  });
}

/** A render too short to show its progress is left to finish. */
function closeOrCancel({ study, progress, job, panel }: State): void {
  if (study?.isFinished) closeStudy();
  else if (!job && (study || progress)) renderer.cancel();
  else if (panel) closePanel();
  else if (job) renderer.cancel();
}

async function saveScores({ scores }: State, format: 'csv' | 'json'): Promise<void> {
  if (scores) (await import('../../state/lab/score-sheet')).exportScores(scores, format);
}

/** One thing at a time, so that dismissing a message never costs an hour's job. */
function goBack(state: State): void {
  if (state.error !== undefined || state.notice !== undefined) {
    dismissError();
    dismissNotice();
  } else if (state.isDrawingRegion) useStore.setState({ isDrawingRegion: false });
  else if (state.tour) endTour();
  else if (isPresenting(state)) stopPresenting();
  else if (state.isPlaying) pause();
  else closeOrCancel(state);
}

// biome-ignore format: a row a command
const GROUPS: Record<string, Command[]> = {
  Presenting: [
    { id: 'present', label: 'Presenter mode', keys: ['p'], isOn: isPresenting, run: (state) => (isPresenting(state) ? stopPresenting() : startPresenting()) },
    { id: 'tour', label: 'Take the tour', keys: ['t'], run: () => showStep(0) },
    { id: 'next-slide', label: 'Next sample or pin', keys: ['PageDown', 'ArrowRight', 'ArrowDown'], isAvailable: isPresenting, run: () => stepSlide(1) },
    { id: 'previous-slide', label: 'Previous sample or pin', keys: ['PageUp', 'ArrowLeft', 'ArrowUp'], isAvailable: isPresenting, run: () => stepSlide(-1) },
    // A clicker's start button sends F5, which would reload the page.
    { id: 'loop', label: 'Loop a sweep of B, unattended', short: 'Unattended loop', keys: ['u', 'F5'], isOn: ({ isLooping }) => isLooping, run: toggleLoop },
    { id: 'webcam', label: 'Webcam', isOn: ({ isLive }) => isLive, run: ({ isLive }) => (isLive ? stopWebcam() : startWebcam()) },
    { id: 'link', label: 'Link and QR code', keys: ['q'], run: () => showDialog('link') },
  ],
  Playing: [
    { id: 'play', label: 'Play or pause', keys: [' '], isAvailable: hasTimeline, run: togglePlay },
    { id: 'every-frame', label: 'Play every frame, or in real time', isAvailable: hasTimeline, run: () => useStore.setState(({ playsEveryFrame }) => ({ playsEveryFrame: !playsEveryFrame })) },
    { id: 'next', label: 'Next frame', keys: ['ArrowRight', '.'], isAvailable: hasTimeline, run: () => step(1) },
    { id: 'previous', label: 'Previous frame', keys: ['ArrowLeft', ','], isAvailable: hasTimeline, run: () => step(-1) },
    { id: 'forward', label: 'Ten frames on', keys: ['Shift+ArrowRight'], isAvailable: hasTimeline, run: () => step(FAST_STEP) },
    { id: 'back', label: 'Ten frames back', keys: ['Shift+ArrowLeft'], isAvailable: hasTimeline, run: () => step(-FAST_STEP) },
    { id: 'first', label: 'First frame', keys: ['Home'], isAvailable: hasTimeline, run: () => goTo(0) },
    { id: 'last', label: 'Last frame', keys: ['End'], isAvailable: hasTimeline, run: () => goTo(Infinity) },
    { id: 'brighter', label: 'Raise B by 0.01', keys: [']'], run: () => nudgeBrightness(0.01) },
    { id: 'darker', label: 'Lower B by 0.01', keys: ['['], run: () => nudgeBrightness(-0.01) },
    { id: 'use-events', label: 'Use events, or not', keys: ['v'], run: ({ settings }) => change({ useEvents: !settings.useEvents }) },
  ],
  Looking: [
    { id: 'zoom-in', label: 'Zoom in', keys: ['+', '='], run: () => zoomBy(ZOOM_STEP) },
    { id: 'zoom-out', label: 'Zoom out', keys: ['-'], run: () => zoomBy(1 / ZOOM_STEP) },
    { id: 'fit', label: 'Fit the frame', short: 'Fit', keys: ['f'], run: () => changeView(WHOLE_FRAME) },
    { id: 'actual-size', label: 'Actual size', short: '1:1', keys: ['0'], run: ({ view }) => zoomBy(actualSize.zoom / view.zoom, view, 0.01) },
    { id: 'flip', label: 'Flip the output, while held', keys: ['c'], run: () => useStore.setState({ isFlipped: true }), release: () => useStore.setState({ isFlipped: false }) },
    { id: 'wipe', label: 'Wipe', keys: ['w'], run: ({ view }) => changeView({ output: view.output === 'wipe' ? 'picture' : 'wipe' }) },
    { id: 'events-wipe', label: 'Wipe between events off and on', short: 'Events off and on', keys: ['W'], run: () => changeView(EVENTS_WIPE) },
    { id: 'error', label: 'Error map: absolute, signed, off', keys: ['d'], run: ({ view }) => changeView({ output: NEXT_ERROR_MAP[view.output] }) },
    { id: 'clipping', label: 'Mark clipping', keys: ['x'], run: ({ view }) => changeView({ clipping: !view.clipping }) },
    { id: 'overlay', label: 'Events over the frame', keys: ['o'], run: ({ view }) => changeView({ overlay: !view.overlay }) },
    { id: 'expose-up', label: 'Raise the display exposure', keys: ['e'], run: (state) => expose(state, 0.5) },
    { id: 'expose-down', label: 'Lower the display exposure', keys: ['E'], run: (state) => expose(state, -0.5) },
    { id: 'expose-reset', label: 'Reset the display exposure', keys: ['r'], run: () => changeView({ exposure: 0 }) },
    { id: 'reset-events', label: 'Reset the window and threshold', short: 'Reset', run: () => change(DEFAULT_SETTINGS.events) },
  ],
  Measuring: [
    { id: 'draw-region', label: 'Draw a region (or Shift-drag)', short: 'Draw a region', keys: ['m'], isOn: (state) => state.isDrawingRegion, run: (state) => useStore.setState({ isDrawingRegion: !state.isDrawingRegion }) },
    { id: 'clear-region', label: 'Clear the region', keys: ['M'], isAvailable: ({ view }) => view.region, run: () => setRegion(undefined) },
    { id: 'sweep', label: 'Sweep B', keys: ['s'], isAvailable: hasFrames, run: () => startStudy({ kind: 'sweep' }) },
    { id: 'ablate', label: 'Ablate the events', words: 'ablation shuffled delayed', keys: ['a'], isAvailable: hasFrames, run: () => startStudy({ kind: 'ablation' }) },
    { id: 'maps', label: 'Inside the network', words: 'maps gates attention restored events', isAvailable: (state) => hasFrames(state) && selectedModel(state)?.shows.length, run: () => startStudy({ kind: 'maps' }) },
    { id: 'score', label: 'Score this recording', isAvailable: ({ recording }) => recording?.hasReference, run: () => showLab('score', scoreFrames({ scope: 'recording', every: 1, metrics: [], rivals: [] })) },
  ],
  Keeping: [
    { id: 'pin', label: 'Pin this case', keys: ['n'], isAvailable: hasFrames, run: () => showLab('keep', pinCase()) },
    { id: 'undo', label: 'Undo the last removal', isAvailable: ({ removals }) => removals.length, run: undoRemoval },
    { id: 'export-csv', label: 'Export the scores as CSV', isAvailable: ({ scores }) => scores, run: (state) => saveScores(state, 'csv') },
    { id: 'export-json', label: 'Export the scores as JSON', isAvailable: ({ scores }) => scores, run: (state) => saveScores(state, 'json') },
    { id: 'export-figure', label: 'Export the figure as SVG', isAvailable: hasFrames, run: async () => (await import('../figure/figure')).exportFigure('svg') },
    { id: 'export-output', label: 'Export the output as PNG', short: 'Output PNG', isAvailable: (state) => hasFrames(state) || selectedModel(state)?.needsFrames === false, run: () => exportPng('output') },
    { id: 'export-input', label: 'Export the input as PNG', short: 'Input PNG', isAvailable: hasFrames, run: () => exportPng('input') },
    { id: 'export-events', label: 'Export the events as PNG', short: 'Events PNG', run: () => exportPng('events') },
    { id: 'export-reference', label: 'Export the reference as PNG', short: 'Reference PNG', isAvailable: ({ recording }) => recording?.hasReference, run: () => exportPng('reference') },
    { id: 'export-video', label: 'Export the restored clip as MP4', short: 'Restored clip', isAvailable: ({ recording, job }) => recording?.isSequence && recording.frames > 1 && !job, run: exportVideo },
    { id: 'export-voxels', label: 'Export the voxels as npy', short: 'Voxels npy', run: () => exportNpy('voxels') },
    { id: 'export-event-list', label: 'Export the events as npy', short: 'Events npy', run: () => exportNpy('events') },
  ],
  Evlux: [
    { id: 'panel-lab', label: 'Lab', keys: ['l'], run: () => togglePanel('lab') },
    { id: 'lab-look', label: 'Lab: Look', words: 'histogram psnr ssim', run: () => showLab('look') },
    { id: 'lab-events', label: 'Lab: Events', words: 'align filters noise flicker hot pixels time trace window offset threshold voxel bin', run: () => showLab('events') },
    { id: 'lab-compare', label: 'Lab: Compare', words: 'comparison models', run: () => showLab('compare') },
    { id: 'lab-score', label: 'Lab: Score', words: 'csv json latex markdown tables lpips scoring metrics dataset', run: () => showLab('score') },
    { id: 'lab-figure', label: 'Lab: Figure', words: 'svg png crops paper', run: () => showLab('figure') },
    { id: 'lab-keep', label: 'Lab: Keep', words: 'pins notes case file submission codabench', run: () => showLab('keep') },
    { id: 'panel-demo', label: 'Demo', words: 'offline cache', run: () => togglePanel('demo') },
    { id: 'panel-recording', label: 'Recording details', keys: ['i'], run: () => togglePanel('recording') },
    { id: 'panel-model', label: 'Models and recipes', words: 'onnx checkpoint', run: () => togglePanel('model') },
    { id: 'methods', label: 'What each method does', run: () => showDialog('methods') },
    { id: 'panel-degrade', label: 'Degrade and the simulator', short: 'Simulator settings', run: () => togglePanel('degrade') },
    { id: 'benchmark', label: 'Benchmark this device', run: openBenchmark },
    { id: 'palette', label: 'Find a command', keys: ['Ctrl+k'], run: () => showDialog('palette') },
    { id: 'help', label: 'Keys', keys: ['?'], run: () => showDialog('help') },
    { id: 'escape', label: 'Cancel, dismiss or go back', keys: ['Escape'], run: goBack },
  ],
};

function showLab(labTab: State['labTab'], work?: Promise<void>): Promise<void> | undefined {
  useStore.setState({ panel: 'lab', labTab });
  return work;
}

/** Where two share a key, the first that is available has it. */
export function commandGroups({ engine }: Pick<State, 'engine'>): [string, Command[]][] {
  const models = (engine?.models ?? []).map(
    ({ id, name }, index): Command => ({
      id: `model-${id}`,
      label: name,
      keys: index < 9 ? [String(index + 1)] : undefined,
      run: () => change({ model: id }),
    }),
  );
  const samples = [...SIMULATED, ...REAL].map(
    (sample): Command => ({ id: `sample-${sample.id}`, label: sample.name, run: () => openSample(sample) }),
  );
  return Object.entries({ ...GROUPS, Models: models, Samples: samples });
}

export function allCommands(state: Pick<State, 'engine'>): Command[] {
  return commandGroups(state).flatMap(([, commands]) => commands);
}

export function canRun(command: Command, state: State): boolean {
  return !command.isAvailable || Boolean(command.isAvailable(state));
}

export function execute(command: Command): void {
  detach(Promise.resolve(command.run(useStore.getState())));
}
