import { changedDegradation, DEFAULT_DEGRADATION } from '../contract/degradation';
import type {
  Counters,
  Degradation,
  ModelForm,
  RecordingSummary,
  Size,
  SourceBlob,
} from '../contract/messages';
import type { Settings, SettingsPatch } from '../contract/settings';
import type { Alignment } from '../contract/workbench';
import type { Events } from '../events/events';
import type { VoxelSpec } from '../events/voxels';
import { addResults, removeResults } from './attachments';
import { correct } from './correcting';
import { adjustDegradation, switchDegradation } from './degrading';
import { addModel, openFiles } from './dropping';
import type { RemoteEngine } from './engine-worker';
import { findAlignment } from './lab/aligning';
import { removeModel, setRepeat } from './models';
import { pictureCount } from './pictures';
import { pause } from './playback';
import { client, renderer } from './services';
import { change } from './settings';
import { firstFrame, modelNamed, showError, useStore } from './store';

type DegradeOptions = Partial<Omit<Degradation, 'sensor' | 'still'> & Degradation['sensor']>;

/** window.evlux; see docs/scripting.md. */
export interface Evlux {
  open(files: File[]): Promise<void>;
  set(settings: SettingsPatch): Promise<void>;
  info(): Promise<
    Size & { frames: number; backend: 'webgpu' | 'cpu'; model: string; models: string[]; firstFrame?: number }
  >;
  events(fromUs?: number, toUs?: number): Promise<Events>;
  voxels(spec?: Partial<VoxelSpec>): Promise<Size & { channels: number; data: Float32Array }>;
  output(): Promise<Size & { rgb: Uint8Array }>;
  metrics(): Promise<{ mean: number; psnr?: number; ssim?: number; l1?: number }>;
  degrade(options: DegradeOptions | null): Promise<void>;
  align(): Promise<Alignment>;
  recording(): Promise<RecordingSummary>;
  correct(id: string, value: string): Promise<void>;
  counters(): Promise<Counters & { pictures: number }>;
  rawOutput(): Promise<Size & { channels: number; data: Float32Array }>;
  addModel(files: File[], form?: Partial<ModelForm>): Promise<void>;
  addResults(files: File[]): Promise<void>;
  setRounds(model: string, rounds: number): Promise<void>;
  removeModel(model: string): Promise<void>;
}

declare global {
  interface Window {
    evlux: Evlux;
  }
}

/** A call sees the result of those before it, even if they were not awaited. Its failure goes on screen too. */
let latest: Promise<unknown> = Promise.resolve();

function inOrder<T>(call: () => Promise<T>): Promise<T> {
  const result = latest.then(call);
  latest = result.catch(showError);
  return result;
}

function readFrame<T>(get: (engine: RemoteEngine, settings: Settings) => Promise<T>): Promise<T> {
  return inOrder(() => renderer.whenCurrent((engine, { settings }) => get(engine, settings)));
}

/** What is read about the whole recording does not depend on the current frame being readable. */
function readRecording<T>(get: (engine: RemoteEngine) => Promise<T>): Promise<T> {
  return inOrder(async () => {
    await client.earlierTurns();
    if (useStore.getState().freshness === 'updating') await renderer.refresh().catch(showError);
    return client.inTurn(get);
  });
}

function blobsOf(files: File[]): SourceBlob[] {
  return Array.from(files, (blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
}

export const evlux: Evlux = {
  open: (files) => inOrder(() => openFiles(blobsOf(files))),
  set: (settings) =>
    inOrder(async () => {
      await client.earlierTurns();
      if (settings.frame !== undefined) pause();
      await change(settings, { first: firstFrame(useStore.getState()) });
    }),
  info: () =>
    readRecording(async (engine) => {
      const { frames } = await engine.recording();
      const { engine: summary, input, settings, excerpted } = useStore.getState();
      if (!summary || !input) throw new Error('No recording is open.');
      const models = summary.models.map(({ id }) => id);
      const { width, height } = input;
      const excerpt = excerpted && { firstFrame: excerpted.first };
      return { width, height, frames, backend: summary.backend, model: settings.model, models, ...excerpt };
    }),
  events: (from = -Infinity, to = Infinity) =>
    readRecording((engine) => engine.events({ from, to }, useStore.getState().settings.events.threshold)),
  voxels: (spec = {}) => readFrame((engine, settings) => engine.voxels(settings, spec)),
  output: () => readFrame((engine, settings) => engine.output(settings)),
  metrics: () => readFrame((engine, settings) => engine.measure(settings)),
  degrade: (options) =>
    inOrder(() =>
      options
        ? adjustDegradation(
            changedDegradation(useStore.getState().degradation ?? DEFAULT_DEGRADATION, options),
          )
        : switchDegradation(false),
    ),
  align: () => inOrder(findAlignment),
  recording: () => readRecording((engine) => engine.recording()),
  correct: (id, value) => inOrder(() => correct({ [id]: value })),
  rawOutput: () => readFrame((engine, settings) => engine.planes(settings)),
  addModel: (files, form = {}) => inOrder(() => addModel(blobsOf(files), form)),
  addResults: (files) => inOrder(() => addResults(blobsOf(files))),
  setRounds: (model, rounds) => inOrder(() => setRepeat(model, rounds)),
  removeModel: (model) =>
    inOrder(async () => {
      await (modelNamed(useStore.getState(), model)?.group === 'results' ? removeResults : removeModel)(
        model,
      );
    }),
  counters: () =>
    readRecording(async (engine) => ({ ...(await engine.counters()), pictures: pictureCount() })),
};
