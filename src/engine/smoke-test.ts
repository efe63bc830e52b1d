import type { Output } from '../backends/backend';
import type { Task } from '../contract/task';
import { allocateEvents, type Events } from '../events/events';
import { blankFrame, meanOf, type Size } from '../imaging/frame';
import { hash } from '../imaging/random';
import { imageValues } from '../models/manifest';
import type { Model } from '../models/model';
import { recipeOf } from '../models/recipe';
import { NO_EVENTS } from './event-window';
import type { GraphCache } from './graph-cache';
import { ModelRun } from './model-run';

const SMALLEST_SIDE = 64;
const EVENTS = 2000;

/** Scattered evenly, which is the worst case for the caches. */
export function randomEvents(count: number, { width, height }: Size, spanUs: number, startUs = 0): Events {
  const events = allocateEvents(count);
  for (let i = 0; i < count; i++) {
    const bits = hash(i);
    events.t[i] = startUs + Math.floor((i / count) * spanUs);
    events.x[i] = bits % width;
    events.y[i] = hash(bits) % height;
    events.p[i] = bits >>> 31;
  }
  return events;
}

/** Runs a model on noise, so that its faults show before it replaces a working one. */
export async function smokeTest(graphs: GraphCache, model: Model, task: Task): Promise<void> {
  const { fixedSize, sizeMultiple, events: spec, name } = model.manifest;
  // Odd multiples of two different lengths expose a size multiple that is too small.
  const height = (Math.ceil(SMALLEST_SIDE / sizeMultiple) | 1) * sizeMultiple;
  const frame = blankFrame(fixedSize ?? { width: height + 2 * sizeMultiple, height });
  for (let i = 0; i < frame.rgba.length; i++) if (i % 4 !== 3) frame.rgba[i] = 10 + (hash(i) % 100);
  const { backend } = graphs;
  const whole = { from: 0, to: EVENTS };
  const events = backend.loadEvents(
    spec?.rule === 'colour'
      ? NO_EVENTS
      : { events: randomEvents(EVENTS, frame, EVENTS), anchor: { exposure: whole, window: whole } },
  );
  const frames = imageValues(model.manifest.frames).map(() => frame);
  const run = new ModelRun(graphs, model, { frame, frames, summary: { inputMean: meanOf(frame) } }, events);
  const output = backend.createOutput(frame);
  try {
    await run.blend(0.4, recipeOf(model.manifest, { views: 1 }), { output, weight: 1, adds: false }, task);
    await assertFinite(output, name);
  } finally {
    for (const each of [run, events, output]) each.release();
  }
}

export async function assertFinite(output: Output, modelName: string): Promise<void> {
  const planes = await output.planes();
  const invalid = planes.reduce((count, value) => (Number.isFinite(value) ? count : count + 1), 0);
  if (invalid > 0) {
    throw new Error(
      `${modelName} gave NaN or infinity in ${invalid} of its ${planes.length} output values. Check its value range, and any logarithm, root or division.`,
    );
  }
}
