import {
  eventsOfFirings,
  type Interval,
  integerSensor,
  LOG_TABLE,
  type Sensor,
  SIMULATION,
  type Simulated,
} from '../events/sensor';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import code from './simulation.wgsl?raw';

const SIMULATOR: PassSource = { label: 'simulation', code, constants: SIMULATION };
const FIRING_BYTES = 8;

/** The twin of events/simulation.ts. The events are read back: they become part of a recording. */
export async function simulate(
  gpu: Gpu,
  interval: Interval,
  sensor: Sensor,
  room: number = 2 * interval.before.width * interval.before.height,
): Promise<Simulated> {
  const { before, after, offsetBefore, offsetAfter } = interval;
  const pixels = before.width * before.height;
  const firings = gpu.acquire(room * FIRING_BYTES);
  const memory = interval.memory ? gpu.upload(interval.memory) : gpu.acquire(4 * pixels);
  const fired = gpu.zeros(4);
  const scene = [gpu.upload(before.rgba), gpu.upload(after.rgba), gpu.upload(LOG_TABLE)];
  const buffers = [...scene, memory, fired, firings];
  const params = {
    ...integerSensor(sensor, interval),
    size: [before.width, before.height],
    offsetBefore: [offsetBefore.x, offsetBefore.y],
    offsetAfter: [offsetAfter.x, offsetAfter.y],
    hasMemory: Number(interval.memory !== undefined),
  };
  try {
    gpu.pass(SIMULATOR).run(pixels, params, buffers);
    const [count] = new Uint32Array(await gpu.read(fired, 4));
    if (count > room) return await simulate(gpu, interval, sensor, count);
    const [pairs, levels] = await Promise.all([
      gpu.read(firings, count * FIRING_BYTES),
      gpu.read(memory, 4 * pixels),
    ]);
    const words = new Uint32Array(pairs);
    const keys = new Float64Array(count).map((_, i) => words[2 * i] * 2 ** 32 + words[2 * i + 1]);
    return { events: eventsOfFirings(keys, interval), memory: new Int32Array(levels) };
  } finally {
    gpu.release(...buffers);
  }
}
