import type { Backend } from '../../backends/backend';
import type { Degradation } from '../../contract/degradation';
import type { Task } from '../../contract/task';
import { cachedFrames } from '../../formats/frame-cache';
import type { FrameTrack, Recording } from '../../formats/recording';
import { expose } from '../../imaging/exposure';
import { hash } from '../../imaging/random';
import { shift } from '../../imaging/resample';
import { waitForAllFrames } from '../timeline';
import { cleanScene } from './scene';
import { SimulatedEvents } from './simulated-events';

/** A test case made from clean frames: badly exposed input, simulated events and a reference. */
export async function degrade(
  base: Recording,
  degradation: Degradation,
  backend: Pick<Backend, 'simulate'>,
  task: Task,
): Promise<Recording> {
  await waitForAllFrames(base, task);
  const scene = await cleanScene(base, degradation);
  const reference: FrameTrack = {
    count: scene.times.length,
    name: (frame) => scene.name(frame),
    read: async (frame) => shift(await scene.read(frame), scene.offsetOf(frame)),
  };
  const seed = hash(~degradation.sensor.dvs_emulator_seed);
  return {
    name: base.name,
    format: `${base.format}, degraded`,
    isSequence: true,
    times: scene.times,
    frames: cachedFrames({
      ...reference,
      read: async (frame) => expose(await reference.read(frame), degradation, hash(seed + frame)),
    }),
    reference,
    events: new SimulatedEvents(scene, degradation.sensor, backend),
    notes: scene.note === undefined ? [] : [scene.note],
  };
}
