import { allocateEvents } from '../events/events';
import { blankFrame } from '../imaging/frame';
import { hash } from '../imaging/random';
import type { Model } from '../inference/catalogue';
import type { Task } from '../tasks/task';
import { Restoration } from './restoration';
import type { Workshop } from './workshop';

const SMALLEST_SIDE = 64;
const EVENTS = 2000;

/** Runs a model on noise, so that its faults show before it replaces a working one. */
export async function tryModel(workshop: Workshop, model: Model, task: Task): Promise<void> {
  const { fixedSize, sizeMultiple, recipe } = model.manifest;
  // Odd multiples of two different lengths expose a size multiple that is too small.
  const height = (Math.ceil(SMALLEST_SIDE / sizeMultiple) | 1) * sizeMultiple;
  const frame = blankFrame(fixedSize ?? { width: height + 2 * sizeMultiple, height });
  for (let i = 0; i < frame.rgba.length; i++) if (i % 4 !== 3) frame.rgba[i] = 10 + (hash(i) % 100);
  const noise = allocateEvents(EVENTS);
  for (let i = 0; i < EVENTS; i++)
    [noise.t[i], noise.x[i], noise.y[i], noise.p[i]] = [
      i,
      hash(i) % frame.width,
      hash(~i) % frame.height,
      i % 2,
    ];
  const events = workshop.backend.loadEvents({ events: noise });
  const restoration = new Restoration(workshop, model, frame, events);
  try {
    (await restoration.at(0.4, { ...recipe, views: 1 }, task)).close();
  } finally {
    restoration.release();
    events.release();
  }
}
