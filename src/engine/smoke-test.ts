import { eventsOf, type Output } from '../backends/backend';
import type { Task } from '../contract/task';
import { allocateEvents, type Events } from '../events/events';
import { blankFrame, type Frame, meanOf, type Size } from '../imaging/frame';
import { hash } from '../imaging/random';
import { reduce, scaleSize } from '../imaging/resample';
import { paddedWhole } from '../imaging/tiles';
import type { Manifest } from '../models/manifest';
import type { Model, Tried } from '../models/model';
import { type Recipe, recipeOf } from '../models/recipe';
import { getValue } from '../models/stages';
import { imageValues } from '../models/values';
import { releaseState } from './carried-state';
import { NO_EVENTS } from './event-window';
import type { FrameInput } from './frame-input';
import type { GraphCache } from './graph-cache';
import { ModelRun } from './model-run';
import { fitEvents } from './working-size';

const SMALLEST_SIDE = 64;
const EVENTS = 2000;
const PREVIEW_SIDE = 160;

interface Sample {
  frame: Frame;
  events: Events;
}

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

/** Odd multiples of two different lengths expose a size multiple that is too small. */
function testSize({ fixedSize, sizeMultiple }: Manifest): Size {
  const height = (Math.ceil(SMALLEST_SIDE / sizeMultiple) | 1) * sizeMultiple;
  return fixedSize ?? { width: height + 2 * sizeMultiple, height };
}

function noise(size: Size): Sample {
  const frame = blankFrame(size);
  for (let i = 0; i < frame.rgba.length; i++) if (i % 4 !== 3) frame.rgba[i] = 10 + (hash(i) % 100);
  return { frame, events: randomEvents(EVENTS, frame, EVENTS) };
}

/** The frame on screen, made small. */
function sampleOf({ frame, window }: FrameInput): Sample | undefined {
  if (!frame) return undefined;
  const size = scaleSize(frame, Math.min(PREVIEW_SIDE / Math.max(frame.width, frame.height), 1));
  const events = 'frames' in window ? allocateEvents(0) : fitEvents(eventsOf(window), frame, size);
  return { frame: reduce(frame, size), events };
}

async function withRun(
  graphs: GraphCache,
  model: Model,
  { frame, events }: Sample,
  work: (run: ModelRun, recipe: Recipe) => Promise<void>,
): Promise<void> {
  const { manifest } = model;
  const span = { from: events.t.at(0) ?? 0, to: events.t.at(-1) ?? 0 };
  const loaded = graphs.backend.loadEvents(
    manifest.events?.rule === 'colour' ? NO_EVENTS : { events, anchor: { exposure: span, window: span } },
  );
  const input = {
    frames: imageValues(manifest.frames).map(() => frame),
    exposureUs: span.to - span.from,
    summary: { width: frame.width, height: frame.height, inputMean: meanOf(frame) },
  };
  const run = new ModelRun(graphs, model, input, loaded);
  try {
    await work(run, recipeOf(manifest, { views: 1 }));
  } finally {
    run.release();
    loaded.release();
  }
}

/** Runs a model on noise, so that its faults show before it replaces a working one. */
export async function smokeTest(graphs: GraphCache, model: Model, task: Task): Promise<void> {
  const size = testSize(model.manifest);
  const output = graphs.backend.createOutput(size);
  try {
    await withRun(graphs, model, noise(size), async (run, recipe) => {
      await run.blend(0.4, recipe, { output, weight: 1, adds: false }, task);
      if (model.manifest.state) releaseState(await run.nextState(recipe, task));
    });
    await assertFinite(output, model.manifest.name);
  } finally {
    output.release();
  }
}

/** What the model's output and shown values come to, on noise or on a small copy of an input. */
export async function tryModel(
  graphs: GraphCache,
  model: Model,
  shown: FrameInput | undefined,
  task: Task,
): Promise<Tried> {
  const { manifest } = model;
  const sample = (shown && sampleOf(shown)) ?? noise(testSize(manifest));
  const tried: Tried = {
    size: manifest.fixedSize ?? paddedWhole(sample.frame, manifest.sizeMultiple),
    values: new Map(),
  };
  await withRun(graphs, model, sample, async (run, recipe) => {
    await run.inspect(recipe, task, async (values) => {
      for (const name of [manifest.output, ...manifest.shows.map(({ value }) => value)]) {
        const value = await getValue(values, name);
        tried.values.set(name, { dims: value.tensor.dims, data: (await graphs.backend.read(value)).slice() });
      }
    });
    if (manifest.state) releaseState(await run.nextState(recipe, task));
  });
  return tried;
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
