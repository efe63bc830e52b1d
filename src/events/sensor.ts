import { CAMERA_GAMMA } from '../imaging/exposure';
import type { Frame } from '../imaging/frame';
import { hash } from '../imaging/random';
import type { Offset } from '../imaging/resample';
import { allocateEvents, type Events } from './events';
import type { TimeRange } from './window';

/** A simulated event camera. Parameters that v2e also has carry its names. */
export interface Sensor {
  pos_thres: number;
  neg_thres: number;
  /** The standard deviation of the thresholds between pixels. */
  sigma_thres: number;
  shot_noise_rate_hz: number;
  leak_rate_hz: number;
  dvs_emulator_seed: number;
  /** An RGGB colour filter, as on the colour DAVIS346; otherwise grey. */
  bayer: boolean;
}

/** The scene fades from one frame to the other while the camera moves in a straight line. */
export interface Interval {
  index: number;
  range: TimeRange;
  before: Frame;
  after: Frame;
  offsetBefore: Offset;
  offsetAfter: Offset;
  /** Each pixel's log intensity at its last event. Without it, pixels start from `before`. */
  memory?: Int32Array<ArrayBuffer>;
}

export interface Simulated {
  events: Events;
  memory: Int32Array<ArrayBuffer>;
}

/**
 * The simulator computes in integers, so that one seed gives the same events on every GPU and on
 * the CPU. An interval has STEPS steps of TICKS ticks, and positions are in 1/SUBPIXELS of a pixel.
 */
export const SIMULATION = { STEPS: 8, TICKS: 1024, SUBPIXELS: 16 } as const;
const LOG_UNIT = 4096;
const DARK_LEVEL = 0.002;
/** The standard deviation of a sum of four random bytes. */
const BYTE_SUM_DEVIATION = 147.8;

/** Log intensity for every 1/16 of an 8-bit level. */
export const LOG_TABLE = Int32Array.from({ length: 255 * 16 + 1 }, (_, index) =>
  Math.round(LOG_UNIT * Math.log((index / (255 * 16)) ** CAMERA_GAMMA + DARK_LEVEL)),
);

export interface IntegerSensor {
  onThreshold: number;
  offThreshold: number;
  smallestThreshold: number;
  /** Times a centred byte sum, in 1/1024 of a log unit. */
  mismatch: number;
  leakPerStep: number;
  /** Out of 2^32, for each step. */
  noiseChance: number;
  sensorKey: number;
  noiseKey: number;
  bayer: number;
}

export function integerSensor(sensor: Sensor, { index, range }: Interval): IntegerSensor {
  const stepSeconds = (range.to - range.from) / 1e6 / SIMULATION.STEPS;
  const sensorKey = hash(sensor.dvs_emulator_seed);
  return {
    onThreshold: Math.round(sensor.pos_thres * LOG_UNIT),
    offThreshold: Math.round(sensor.neg_thres * LOG_UNIT),
    smallestThreshold: Math.round(0.04 * LOG_UNIT),
    mismatch: Math.round((sensor.sigma_thres * LOG_UNIT * 1024) / BYTE_SUM_DEVIATION),
    leakPerStep: Math.round(Math.min(sensor.leak_rate_hz * stepSeconds, 1) * sensor.pos_thres * LOG_UNIT),
    noiseChance: Math.floor(Math.min(sensor.shot_noise_rate_hz * stepSeconds, 1) * (2 ** 32 - 1)),
    sensorKey,
    noiseKey: hash(sensorKey + index + 1),
    bayer: Number(sensor.bayer),
  };
}

/** Firings are tick × 2^32 + pixel × 2 + polarity, so sorting them fixes one order. */
export function eventsOfFirings(firings: Float64Array, { range, before }: Interval): Events {
  firings.sort();
  const events = allocateEvents(firings.length);
  const tickLength = (range.to - range.from) / (SIMULATION.STEPS * SIMULATION.TICKS);
  for (let i = 0; i < firings.length; i++) {
    const address = firings[i] >>> 0;
    events.t[i] = range.from + Math.floor(Math.floor(firings[i] / 2 ** 32) * tickLength);
    events.x[i] = (address >>> 1) % before.width;
    events.y[i] = (address >>> 1) / before.width;
    events.p[i] = address & 1;
  }
  return events;
}
