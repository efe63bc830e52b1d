/** Reads the panes' pictures back, and makes others from them. */
import { colourGrid, sumColours } from '../../events/colour-events';
import { drawNet, sumEvents } from '../../events/picture';
import { type Frame, meanOf, type Region } from '../../imaging/frame';
import {
  clippingOf,
  cropFrame,
  errorsOf,
  heatMap,
  histogramsOf,
  regionWithin,
  signedMap,
} from '../../imaging/inspection';
import type { Manifest } from '../../inference/manifest';
import { score } from '../../metrics/scores';
import type { Task } from '../../tasks/task';
import { eventsOf, toBitmap } from '../backends/backend';
import { type Look, MOST_COUNTED } from '../look';
import { type Moment, scorableReference } from '../moment';
import type { Pipeline } from '../pipeline';
import type { Measurement } from '../protocol';
import type { RenderRequest } from '../request';
import type { Analysis, Overlays, ValueMap } from './protocol';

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
  pipeline: Pipeline,
  { output: kind, against, errorGain, clipping }: Look,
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

export function measureRegion(output: Frame, moment: Moment, wanted?: Region): Measurement | undefined {
  const region = regionWithin(wanted, output);
  if (!region) return undefined;
  const crop = cropFrame(output, region);
  const reference = scorableReference(moment);
  return { mean: meanOf(crop), ...(reference && score(crop, cropFrame(reference, region))) };
}

export async function analyse(pipeline: Pipeline, wanted?: Region): Promise<Analysis> {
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
  pipeline: Pipeline,
  { request, manifest }: { request: RenderRequest; manifest: Manifest },
  look: Look,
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
