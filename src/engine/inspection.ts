/** Reads the panes' pictures back, and makes others from them. */

import { eventsOf, toBitmap } from '../backends/backend';
import type { Analysis, Overlays, ValueMap } from '../contract/jobs';
import type { Measurement } from '../contract/messages';
import type { Settings } from '../contract/settings';
import type { Task } from '../contract/task';
import { MOST_COUNTED, type ViewSettings } from '../contract/view-settings';
import { colourGrid, sumColours } from '../events/colour-events';
import { drawNet, sumEvents } from '../events/picture';
import { type Frame, meanOf, type Region } from '../imaging/frame';
import {
  clippingOf,
  cropFrame,
  errorsOf,
  heatMap,
  histogramsOf,
  regionWithin,
  signedMap,
} from '../imaging/inspection';
import { score } from '../metrics/scores';
import type { Manifest } from '../models/manifest';
import { type FrameInput, scorableReference } from './frame-input';
import type { Restorer } from './restorer';

export async function errorMap(
  a: Frame,
  b: Frame,
  kind: 'absolute' | 'signed',
  gain: number,
): Promise<ValueMap> {
  const values = errorsOf(a, b, kind);
  return {
    values,
    bitmap: await toBitmap((kind === 'absolute' ? heatMap : signedMap)(values, a, 255 / gain)),
  };
}

/** Without a reference, the output is compared with the input. */
export async function overlaysOf(
  pipeline: Restorer,
  { output: kind, against, errorGain, clipping }: ViewSettings,
): Promise<Overlays> {
  const { moment } = pipeline;
  const output = await pipeline.output();
  const input = moment.frame ?? output;
  const isMap = kind === 'absolute' || kind === 'signed';
  return {
    error: isMap
      ? await errorMap(
          output,
          (against === 'reference' && scorableReference(moment)) || input,
          kind,
          errorGain,
        )
      : undefined,
    inputClipping: clipping ? await toBitmap(clippingOf(input)) : undefined,
    outputClipping: clipping ? await toBitmap(clippingOf(output)) : undefined,
  };
}

export function measureRegion(output: Frame, moment: FrameInput, wanted?: Region): Measurement | undefined {
  const region = regionWithin(wanted, output);
  if (!region) return undefined;
  const crop = cropFrame(output, region);
  const reference = scorableReference(moment);
  return { mean: meanOf(crop), ...(reference && score(crop, cropFrame(reference, region))) };
}

export async function analyse(pipeline: Restorer, wanted?: Region): Promise<Analysis> {
  const { moment } = pipeline;
  const output = await pipeline.output();
  const region = regionWithin(wanted, output);
  const counted = (frame?: Frame): Uint32Array[] | undefined =>
    frame && histogramsOf(region ? cropFrame(frame, region) : frame);
  return {
    histograms: {
      input: counted(moment.frame),
      output: counted(output),
      reference: counted(scorableReference(moment)),
    },
    region: measureRegion(output, moment, region),
  };
}

export async function eventMap(
  pipeline: Restorer,
  { request, manifest }: { request: Settings; manifest: Manifest },
  look: ViewSettings,
  task: Task,
): Promise<ValueMap> {
  const { window, summary: size } = pipeline.moment;
  const mapOf = async (values: ValueMap['values'], frame: Frame): Promise<ValueMap> => ({
    values,
    bitmap: await toBitmap(frame),
  });
  const shown = look.events === 'shown' && pipeline.moment.frame ? manifest.shows.at(look.shown) : undefined;
  if (shown) {
    const values = await pipeline.shown(request, shown.value, task);
    return mapOf(values, shown.as === 'mask' ? heatMap(values, size, 1) : drawNet(values, size));
  }
  if (look.events === 'bin') {
    const { data: values } = await pipeline.voxels({ ...request, useEvents: true }, {}, task, look.bin);
    return mapOf(values, signedMap(values, size, manifest.events?.scale ?? 1));
  }
  const offWeight = look.events === 'counts' ? 1 : -1;
  const values =
    'frames' in window
      ? sumColours(colourGrid(window), offWeight)
      : sumEvents(eventsOf(window), size, offWeight);
  return mapOf(
    values,
    look.events === 'counts' ? heatMap(values, size, MOST_COUNTED) : drawNet(values, size),
  );
}
