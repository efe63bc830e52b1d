/** Scores, histograms and false-colour maps of a result. */
import { eventsOf } from '../backends/backend';
import type { Analysis, Measurement } from '../contract/messages';
import type { Settings } from '../contract/settings';
import type { Task } from '../contract/task';
import { MOST_COUNTED, type ViewSettings } from '../contract/view-settings';
import { colourGrid, sumColours } from '../events/colour-events';
import { drawNet, sumEvents } from '../events/picture';
import { type Frame, meanOf, type Region } from '../imaging/frame';
import { cropFrame, errorsOf, heatMap, histogramsOf, regionWithin, signedMap } from '../imaging/inspection';
import { pixelScores, score } from '../metrics/scores';
import type { Engine } from './engine';
import { type FrameInput, scorableReference } from './frame-input';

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

export async function eventMap(
  { restorer, recording, library }: Engine,
  settings: Settings,
  view: ViewSettings,
  task: Task,
): Promise<FrameMap> {
  const { manifest } = library.get(settings.model);
  const { window, summary: size } = (await restorer.read(recording, settings, task)).input;
  const shown = view.events === 'shown' ? manifest.shows.at(view.shown) : undefined;
  if (shown) {
    const values = await restorer.map(recording, settings, shown.value, task);
    return { values, frame: shown.as === 'mask' ? heatMap(values, size, 1) : drawNet(values, size) };
  }
  if (view.events === 'bin') {
    const { data } = await restorer.voxels(
      recording,
      { ...settings, useEvents: true },
      { bin: view.bin },
      task,
    );
    return { values: data, frame: signedMap(data, size, manifest.events?.scale ?? 1) };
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
