import type { Frame } from '../../imaging/frame';
import { engine } from '../engine-client';
import { eventView } from '../layers';
import { pictureOf } from '../pictures';
import { measure, whenCurrent } from '../renderer';
import { frameNumber, useStore } from '../store';
import { describePicture, describeRequest, describeSource } from './description';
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
  return whenCurrent(async () => {
    const state = useStore.getState();
    const view = eventView(state);
    const events = pictureOf(view === 'polarity' ? 'events' : 'event map');
    if (!events) throw new Error('No recording is open.');
    const picture = pane === 'events' ? `events (${view})` : pane;
    const png = await engine.keeping.png(pane === 'events' ? pixelsOf(events) : pane, {
      picture,
      ...describePicture(state),
    });
    const made =
      pane === 'output' ? [state.settings.model, `B${state.output?.brightness.toFixed(3)}`] : [pane];
    save(png, [frameLabel(), ...made], '.png');
  });
}

/** `draw` is called once the panes are current. */
export function exportFigure(draw: () => OffscreenCanvas): Promise<void> {
  return whenCurrent(async () => {
    await measure();
    const png = await engine.keeping.png(pixelsOf(draw()), {
      picture: 'figure',
      ...describePicture(useStore.getState()),
    });
    save(png, [frameLabel(), 'figure'], '.png');
  });
}

export function exportNpy(what: 'voxels' | 'events'): Promise<void> {
  return whenCurrent(async () => {
    const { settings, moment } = useStore.getState();
    const npy = await (what === 'voxels' ? engine.keeping.voxelsNpy(settings) : engine.keeping.eventsNpy());
    const origin = what === 'voxels' && !settings.useEvents ? 'none' : moment?.eventOrigin;
    save(npy, [frameLabel(), what === 'voxels' ? settings.model : undefined, origin, what], '.npy');
  });
}

export function exportVideo(): Promise<void> {
  const state = useStore.getState();
  const { settings: request, recording, moment } = state;
  const brightness =
    request.fromReference && recording?.hasPrompt ? 'from each reference' : request.brightness;
  const description = JSON.stringify({
    ...describeSource(state),
    eventOrigin: moment?.eventOrigin,
    ...describeRequest(state, request),
    brightness,
  });
  return runJob('Encoding', { kind: 'video', request, description }, ({ file }) => {
    if (file) save(file, [request.model], '.mp4');
  });
}

export async function exportSubmission(list?: File): Promise<void> {
  const state = useStore.getState();
  const request = state.settings;
  const spec = { request, frameList: await list?.text(), description: describeRequest(state, request) };
  const skipped: string[] = [];
  await runJob('Writing the submission', { kind: 'submission', ...spec }, (update) => {
    if (update.skipped) skipped.push(update.skipped);
    if (update.file) save(update.file, [request.model], '.zip', 'submission');
  });
  if (skipped.length > 0 && !list) {
    useStore.setState({
      error: `The submission lacks ${skipped.length} of the recordings. ${skipped.slice(0, 3).join(' ')}`,
    });
  }
}
