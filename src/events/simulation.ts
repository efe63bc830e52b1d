import { type Frame, mirror } from '../imaging/frame';
import { hash } from '../imaging/random';
import {
  eventsOfFirings,
  type Interval,
  integerSensor,
  LOG_TABLE,
  type Sensor,
  SIMULATION,
  type Simulated,
} from './sensor';

const { STEPS, TICKS, SUBPIXELS } = SIMULATION;
const GREY = 3;

/** The frame's RGBA with alpha replaced by luma, which a grey sensor sees. */
function withLuma({ rgba }: Frame): Uint8Array {
  const values = rgba.slice();
  for (let i = 0; i < values.length; i += 4) {
    values[i + GREY] = (77 * values[i] + 150 * values[i + 1] + 29 * values[i + 2] + 128) >> 8;
  }
  return values;
}

/** Gives the log intensity that every pixel sees at a step. */
function logIntensities(interval: Interval, bayer: boolean): (step: number) => Int32Array<ArrayBuffer> {
  const { width, height } = interval.before;
  const { offsetBefore, offsetAfter } = interval;
  const before = withLuma(interval.before);
  const after = withLuma(interval.after);
  return (step) => {
    const along = (from: number, to: number): number =>
      ((from * (STEPS - step) + to * step) * SUBPIXELS) / STEPS;
    const u = along(offsetBefore.x, offsetAfter.x);
    const v = along(offsetBefore.y, offsetAfter.y);
    const right = u & (SUBPIXELS - 1);
    const down = v & (SUBPIXELS - 1);
    const [weightBefore, left, up, unit, logs] = [
      STEPS - step,
      SUBPIXELS - right,
      SUBPIXELS - down,
      STEPS * SUBPIXELS,
      LOG_TABLE,
    ];
    const at = (i: number): number => before[i] * weightBefore + after[i] * step;
    const columns = Int32Array.from({ length: width + 1 }, (_, x) => mirror(x + (u >> 4), width) * 4);
    const levels = new Int32Array(width * height);
    for (let y = 0; y < height; y++) {
      const upper = mirror(y + (v >> 4), height) * width * 4;
      const lower = mirror(y + (v >> 4) + 1, height) * width * 4;
      for (let x = 0; x < width; x++) {
        const channel = bayer ? (x & 1) + (y & 1) : GREY;
        const a = columns[x] + channel;
        const b = columns[x + 1] + channel;
        const value =
          (at(upper + a) * left + at(upper + b) * right) * up +
          (at(lower + a) * left + at(lower + b) * right) * down;
        levels[y * width + x] = logs[(value / unit) | 0];
      }
    }
    return levels;
  };
}

function centredByteSum(bits: number): number {
  return (bits & 255) + ((bits >>> 8) & 255) + ((bits >>> 16) & 255) + (bits >>> 24) - 510;
}

/** The twin of gpu/simulation.wgsl: a pixel fires whenever its log intensity moves a threshold. */
export function simulate(interval: Interval, sensor: Sensor): Simulated {
  const integers = integerSensor(sensor, interval);
  const levelsAt = logIntensities(interval, sensor.bayer);
  let levels = levelsAt(0);
  const memory = (interval.memory ?? levels).slice();
  const thresholds = (mean: number, polarity: number): Int32Array =>
    levels.map((_, pixel) => {
      const spread = centredByteSum(hash(integers.sensorKey ^ hash(2 * pixel + polarity)));
      return Math.max(mean + ((spread * integers.mismatch) >> 10), integers.smallestThreshold);
    });
  const on = thresholds(integers.onThreshold, 1);
  const off = thresholds(integers.offThreshold, 0);
  const firings: number[] = [];
  for (let step = 0; step < STEPS; step++) {
    const reached = levelsAt(step + 1);
    const fire = (tick: number, pixel: number, polarity: number): void => {
      firings.push((step * TICKS + tick) * 2 ** 32 + 2 * pixel + polarity);
    };
    for (let pixel = 0; pixel < memory.length; pixel++) {
      const change = reached[pixel] - levels[pixel];
      let remembered = memory[pixel] - integers.leakPerStep;
      while (reached[pixel] - remembered >= on[pixel] || remembered - reached[pixel] >= off[pixel]) {
        const rising = reached[pixel] > remembered;
        remembered += rising ? on[pixel] : -off[pixel];
        const tick = change === 0 ? 0 : Math.trunc(((remembered - levels[pixel]) * TICKS) / change);
        fire(Math.min(Math.max(tick, 0), TICKS - 1), pixel, Number(rising));
      }
      memory[pixel] = remembered;
      const chance = hash(integers.noiseKey ^ hash(pixel * STEPS + step));
      if (chance < integers.noiseChance) fire(hash(chance) % TICKS, pixel, hash(chance) >>> 31);
    }
    levels = reached;
  }
  return { events: eventsOfFirings(Float64Array.from(firings), interval), memory };
}
