import type { Frame } from '../../imaging/frame';
import { drawableOf, pictureOf } from '../pictures';
import { renderer } from '../services';
import { frameNumber, useStore } from '../store';
import { eventView } from '../view';
import { describePicture, describeSettings, describeSource } from './description';
import { runJob } from './jobs';
import { save } from './saving';

export function pixelsOf(image: ImageBitmap | OffscreenCanvas): Frame {
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context?.drawImage(image, 0, 0);
  return { width, height, rgba: new Uint8Array(context?.getImageData(0, 0, width, height).data ?? []) };
}

function frameLabel(): string {
  return `frame${frameNumber(useStore.getState())}`;
}

export function exportPng(pane: 'input' | 'events' | 'output' | 'reference'): Promise<void> {
  return renderer.whenCurrent(async (engine, state) => {
    const view = eventView(state);
    const events = pictureOf(view === 'polarity' ? 'events' : 'event map');
    if (!events) throw new Error('No recording is open.');
    const picture = pane === 'events' ? `events (${view})` : pane;
    const png = await engine.exportFile(state.settings, {
      kind: 'png',
      picture: pane === 'events' ? pixelsOf(drawableOf(events)) : pane,
      description: { picture, ...describePicture(state) },
    });
    const made =
      pane === 'output' ? [state.settings.model, `B${state.output?.brightness.toFixed(3)}`] : [pane];
    save(png, [frameLabel(), ...made], '.png');
  });
}

export function exportNpy(what: 'voxels' | 'events'): Promise<void> {
  return renderer.whenCurrent(async (engine, { settings, input }) => {
    const npy = await engine.exportFile(settings, { kind: what });
    const origin = what === 'voxels' && !settings.useEvents ? 'none' : input?.eventOrigin;
    save(npy, [frameLabel(), what === 'voxels' ? settings.model : undefined, origin, what], '.npy');
  });
}

export async function exportVideo(): Promise<void> {
  const state = useStore.getState();
  const { settings, recording, input } = state;
  const brightness =
    settings.fromReference && recording?.hasPrompt ? 'from each reference' : settings.brightness;
  const description = JSON.stringify({
    ...describeSource(state),
    eventOrigin: input?.eventOrigin,
    ...describeSettings(state, settings),
    brightness,
  });
  return runJob('Encoding', { kind: 'video', settings, description }, ({ file }) => {
    if (file) save(file, [settings.model], '.mp4');
  });
}

export async function exportSubmission(list?: File): Promise<void> {
  const { settings } = useStore.getState();
  const skipped: string[] = [];
  const frameList = await list?.text();
  await runJob('Writing the submission', { kind: 'submission', settings, frameList }, (update) => {
    if (update.skipped) skipped.push(update.skipped);
    if (update.file) save(update.file, [settings.model], '.zip', 'submission');
  });
  if (skipped.length > 0 && !list)
    throw new Error(
      `The submission lacks ${skipped.length} of the recordings. ${skipped.slice(0, 3).join(' ')}`,
    );
}
