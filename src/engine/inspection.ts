/** Scores, histograms and false-colour maps of a result. */
import { eventsOf } from '../backends/backend';
import type { Analysis, Grid, Measurement } from '../contract/messages';
import type { Settings } from '../contract/settings';
import type { Task } from '../contract/task';
import { MOST_COUNTED, type ViewSettings } from '../contract/view-settings';
import { colourGrid, sumColours } from '../events/colour-events';
import { drawNet, sumEvents } from '../events/picture';
import { channelsOf, type VoxelSpec } from '../events/voxels';
import { type Frame, meanOf, type Region, type Size } from '../imaging/frame';
import { cropFrame, errorsOf, heatMap, histogramsOf, regionWithin, signedMap } from '../imaging/inspection';
import { quantise, solveTone } from '../imaging/mean-matching';
import { pasteTile, tilesOf } from '../imaging/tiles';
import { pixelScores, score } from '../metrics/scores';
import { changedEventSpec, SEE_NET_EVENTS } from '../models/event-spec';
import type { Engine } from './engine';
import { type FrameInput, scorableReference } from './frame-input';

type Inspected = Pick<Engine, 'restorer' | 'recording' | 'graphs' | 'library'>;

/** A false-colour picture with the numbers behind it. */
export interface FrameMap {
  frame: Frame;
  values: Float32Array<ArrayBuffer>;
}

/** A quick one leaves SSIM out. */
export function measure(output: Frame, input: FrameInput, isQuick = false): Measurement {
  const reference = scorableReference(input);
  return { mean: meanOf(output), ...(reference && (isQuick ? pixelScores : score)(output, reference)) };
}

export function measureRegion(output: Frame, input: FrameInput, wanted?: Region): Measurement | undefined {
  const region = regionWithin(wanted, output);
  if (!region) return undefined;
  const reference = scorableReference(input);
  return measure(cropFrame(output, region), {
    ...input,
    reference: reference && cropFrame(reference, region),
  });
}

export function analyse(output: Frame, input: FrameInput, wanted?: Region): Analysis {
  const region = regionWithin(wanted, output);
  const counted = (frame?: Frame): Uint32Array[] | undefined =>
    frame && histogramsOf(region ? cropFrame(frame, region) : frame);
  return {
    histograms: {
      input: counted(input.frame),
      output: counted(output),
      reference: counted(scorableReference(input)),
    },
    region: measureRegion(output, input, region),
  };
}

export function errorMap(a: Frame, b: Frame, kind: 'absolute' | 'signed', gain: number): FrameMap {
  const values = errorsOf(a, b, kind);
  return { values, frame: (kind === 'absolute' ? heatMap : signedMap)(values, a, 255 / gain) };
}

/** The model's grid, or one that differs by `changes`. All its channels, or one. */
export async function voxelsOf(
  { restorer, recording, graphs, library }: Inspected,
  settings: Settings,
  task: Task,
  { bin, changes = {} }: { bin?: number; changes?: Partial<VoxelSpec> } = {},
): Promise<Grid> {
  const spec = changedEventSpec(library.get(settings.model).manifest.events ?? SEE_NET_EVENTS, changes);
  const { frame } = await restorer.read(recording, { ...settings, grid: spec }, task);
  const { width, height } = frame.input.summary;
  const all = channelsOf(spec);
  const [first, channels] = bin === undefined ? [0, all] : [Math.min(bin, all - 1), 1];
  const data = new Float32Array(channels * width * height);
  for (const tile of tilesOf({ width, height }, 1, 0)) {
    await task.step('Reading voxels');
    const grid = (settings.useEvents ? frame.events : graphs.noEvents).voxels(spec, tile.padded);
    const cells = await graphs.backend.read(grid);
    pasteTile(cells.subarray((first * cells.length) / all), tile, data, { width, height });
    grid.release();
  }
  return { channels, width, height, data };
}

/** Three planes as they are, with their mean at each pixel. */
export function pictureMap(planes: Float32Array, size: Size, [black, white] = [0, 1]): FrameMap {
  const area = size.width * size.height;
  const scaled = planes.map((value) => (value - black) / (white - black));
  return {
    values: Float32Array.from(
      { length: area },
      (_, i) => (planes[i] + planes[area + i] + planes[2 * area + i]) / 3,
    ),
    frame: quantise(scaled, size, solveTone(scaled, 'none', 0)),
  };
}

export async function eventMap(
  engine: Inspected,
  settings: Settings,
  view: Pick<ViewSettings, 'events' | 'shown' | 'bin'>,
  task: Task,
): Promise<FrameMap> {
  const { model, frame } = await engine.restorer.read(engine.recording, settings, task);
  const { window, summary: size } = frame.input;
  const shown = view.events === 'shown' ? model.manifest.shows.at(view.shown) : undefined;
  if (shown) {
    const channels = shown.as === 'picture' ? 3 : 1;
    const values = await engine.restorer.map(engine.recording, settings, shown.value, channels, task);
    if (shown.as === 'picture') return pictureMap(values, size, model.manifest.range);
    if (shown.as === 'signed') return { values, frame: signedMap(values, size, 1) };
    return { values, frame: shown.as === 'mask' ? heatMap(values, size, 1) : drawNet(values, size) };
  }
  if (view.events === 'bin') {
    const { data } = await voxelsOf(engine, { ...settings, useEvents: true }, task, { bin: view.bin });
    return { values: data, frame: signedMap(data, size, model.manifest.events?.scale ?? 1) };
  }
  const offWeight = view.events === 'counts' ? 1 : -1;
  const values =
    'frames' in window
      ? sumColours(colourGrid(window), offWeight)
      : sumEvents(eventsOf(window), size, offWeight);
  return {
    values,
    frame: view.events === 'counts' ? heatMap(values, size, MOST_COUNTED) : drawNet(values, size),
  };
}
