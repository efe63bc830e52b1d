import type { Task } from '../contract/task';
import {
  addBlur,
  addPair,
  type Contrast,
  contrastOf,
  DEFAULT_CONTRAST,
  type ExposedFrame,
  Fit,
  imbalanceOf,
} from '../events/contrast';
import type { Events } from '../events/events';
import { includingEnd } from '../events/window';
import { type Size, sameSize } from '../imaging/frame';
import { eventsWithin } from './anchored-window';
import { FileError } from './errors';
import { exposureOf } from './exposures';
import { NOMINAL_INTERVAL_US, type Recording } from './recording';

/** The samples lie among the first frames, so that they do not depend on how far indexing has come. */
const FIRST_FRAMES = 64;
const SAMPLES = 6;

interface Sample extends ExposedFrame {
  size: Size;
  events: Events;
  next?: ExposedFrame;
}

async function readSample(
  recording: Recording,
  index: number,
  hasNext: boolean,
  task: Task,
): Promise<Sample> {
  const read = async (at: number): Promise<ExposedFrame> => ({
    frame: await recording.frames.read(at),
    exposure: await exposureOf(recording, at, task),
  });
  const own = await read(index);
  const next = hasNext ? await read(index + 1) : undefined;
  const range = includingEnd({ from: own.exposure.from, to: (next ?? own).exposure.to });
  const events = await eventsWithin(recording, index, range, task);
  return {
    ...own,
    size: own.frame,
    events,
    next: next && sameSize(next.frame, own.frame) ? next : undefined,
  };
}

async function readSamples(recording: Recording, task: Task): Promise<Sample[]> {
  const { frames, index, isSequence, events } = recording;
  if (index?.findsFrames) await index.until(() => frames.count > FIRST_FRAMES, task);
  const hasPairs = isSequence && frames.count > 1 && events?.clock === 'shared';
  const places = Math.min(frames.count, FIRST_FRAMES) - Number(hasPairs);
  const count = Math.min(places, SAMPLES);
  const samples: Sample[] = [];
  for (let sample = 0; sample < count; sample++) {
    await task.step('Estimating the contrast threshold', sample / count);
    try {
      samples.push(
        await readSample(recording, Math.floor(((sample + 0.5) * places) / count), hasPairs, task),
      );
    } catch (error) {
      // A damaged file is reported when its own frame is shown, and must not cost the others their picture.
      if (!(error instanceof FileError)) throw error;
    }
  }
  return samples;
}

/** Without frames, only the balance of the polarities can be told. */
async function contrastOfEvents({ events: track, index }: Recording, task: Task): Promise<Contrast> {
  if (!track?.sensor || !index?.census.count) return DEFAULT_CONTRAST;
  const from = index.census.first;
  const events = await track.between({ from, to: from + SAMPLES * NOMINAL_INTERVAL_US }, task);
  return { ...DEFAULT_CONTRAST, imbalance: imbalanceOf([{ events, size: track.sensor }]) };
}

async function estimate(recording: Recording, task: Task): Promise<Contrast> {
  if (!recording.events) return DEFAULT_CONTRAST;
  if (recording.events.contrast) return recording.events.contrast;
  if (recording.frames.count === 0) return contrastOfEvents(recording, task);
  const samples = await readSamples(recording, task);
  const imbalance = imbalanceOf(samples);
  const [pairs, blurs] = [new Fit(), new Fit()];
  for (const sample of samples)
    if (sample.next) addPair(pairs, sample, sample.next, sample.events, imbalance);
  const paired = contrastOf(pairs, 'frames', imbalance);
  if (paired) return paired;
  for (const sample of samples)
    if (sample.exposure.to > sample.exposure.from) addBlur(blurs, sample, sample.events, imbalance);
  return contrastOf(blurs, 'blur', imbalance) ?? { ...DEFAULT_CONTRAST, imbalance };
}

const estimates = new WeakMap<Recording, Contrast>();

/** One estimate for a whole recording, from fixed frames, and so the same whichever frame is shown first. */
export async function estimateContrast(recording: Recording, task: Task): Promise<Contrast> {
  const contrast = estimates.get(recording) ?? (await estimate(recording, task));
  estimates.set(recording, contrast);
  return contrast;
}
