import type { Backend } from '../../backends/backend';
import type { Degradation } from '../../contract/degradation';
import type { Task } from '../../contract/task';
import { middleOf } from '../../events/window';
import { exposureOf } from '../../formats/exposures';
import { cachedFrames } from '../../formats/frame-cache';
import type { Recording } from '../../formats/recording';
import { expose } from '../../imaging/exposure';
import { hash } from '../../imaging/random';
import { shift } from '../../imaging/resample';
import { hasNeighbours, waitForAllFrames } from '../timeline';
import { cleanScene } from './scene';
import { type CleanRecording, meanOfTrack, withShutter } from './shutter';
import { SimulatedEvents } from './simulated-events';

function withOwnEvents(base: Recording): CleanRecording {
  const { isSequence, frames, times, events, index } = base;
  const canBlur = hasNeighbours(base) && events?.clock === 'shared';
  return {
    parts: { isSequence, frames, times, events, index, notes: base.notes },
    instantOf: async (frame, task) => middleOf(await exposureOf(base, frame, task)),
    motion: canBlur
      ? { frames: [0, frames.count - 1], mean: (span) => meanOfTrack(frames, span) }
      : undefined,
  };
}

async function withSimulatedEvents(
  base: Recording,
  degradation: Degradation,
  backend: Pick<Backend, 'simulate'>,
): Promise<CleanRecording> {
  const scene = await cleanScene(base, degradation);
  return {
    parts: {
      isSequence: true,
      times: scene.times,
      frames: {
        count: scene.times.length,
        name: (frame) => scene.name(frame),
        read: async (frame) => shift(await scene.read(frame), scene.offsetOf(frame)),
      },
      events: new SimulatedEvents(scene, degradation.sensor, backend),
      notes: scene.note === undefined ? [] : [scene.note],
    },
    instantOf: (frame) => Promise.resolve(scene.timeOf(frame)),
    motion: { frames: [scene.intervals[0], scene.intervals[1] + 1], mean: (span) => scene.mean(span) },
  };
}

interface Filmed {
  base: Recording;
  key: string;
  seen: Omit<Recording, 'name' | 'format'>;
}

/** What each degraded recording was before its exposure, which changes neither events nor blur. */
const filmedFor = new WeakMap<Recording, Filmed>();

async function film(
  base: Recording,
  degradation: Degradation,
  backend: Pick<Backend, 'simulate'>,
): Promise<Filmed['seen']> {
  const clean =
    degradation.keepsEvents && base.events
      ? withOwnEvents(base)
      : await withSimulatedEvents(base, degradation, backend);
  const seen = withShutter(clean, degradation.shutter);
  return {
    ...seen,
    frames: degradation.shutter > 1 ? cachedFrames(seen.frames) : seen.frames,
    reference: clean.parts.frames,
  };
}

/** A test case made from clean frames: a badly exposed and perhaps blurred input, events and a reference. */
export async function degrade(
  base: Recording,
  degradation: Degradation,
  backend: Pick<Backend, 'simulate'>,
  task: Task,
  earlier?: Recording,
): Promise<Recording> {
  await waitForAllFrames(base, task);
  if (base.frames.count === 0) throw new Error('Degrade needs a photo or a clip.');
  const key = JSON.stringify({ ...degradation, stops: 0, noise: 0, photonNoise: 0 });
  const known = earlier && filmedFor.get(earlier);
  const seen =
    known?.base === base && known.key === key ? known.seen : await film(base, degradation, backend);
  const { frames } = seen;
  const seed = hash(~degradation.sensor.dvs_emulator_seed);
  const degraded = {
    ...seen,
    name: base.name,
    format: `${base.format}, degraded`,
    camera: base.camera,
    frames: cachedFrames({
      count: frames.count,
      name: (frame) => frames.name(frame),
      read: async (frame) => expose(await frames.read(frame), degradation, hash(seed + frame)),
    }),
  };
  filmedFor.set(degraded, { base, key, seen });
  return degraded;
}
