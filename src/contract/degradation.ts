import * as z from 'zod/mini';
import type { Sensor } from '../events/sensor';
import type { Exposure } from '../imaging/exposure';
import { type Bounds, boundedNumbers } from './parse';

export interface Degradation extends Required<Exposure> {
  /** How many frames the shutter is open over. At 1 nothing is blurred. */
  shutter: number;
  /** Whether a recording's own events stay, where it has any. Otherwise events are simulated. */
  keepsEvents: boolean;
  /** The camera's top speed over a still, in pixels a frame. A clip keeps its own motion. */
  motion: number;
  /** Which frame to use, among unrelated stills. */
  still?: number;
  sensor: Sensor;
}

export const DEFAULT_DEGRADATION: Degradation = {
  stops: -6,
  noise: 1,
  photonNoise: 1,
  shutter: 1,
  keepsEvents: true,
  motion: 3,
  sensor: {
    pos_thres: 0.25,
    neg_thres: 0.25,
    sigma_thres: 0.025,
    shot_noise_rate_hz: 2,
    leak_rate_hz: 0.1,
    dvs_emulator_seed: 1,
    bayer: true,
  },
};

/** With the sensor's settings among the others, as links and scripts name them. */
export function flatDegradation({ sensor, ...rest }: Degradation): object {
  return { ...rest, ...sensor };
}

/** `changes` are named as in `flatDegradation`. Their values are not checked. */
export function changedDegradation(base: Degradation, changes: object): Degradation {
  const { sensor, ...frames } = DEFAULT_DEGRADATION;
  const unknown = Object.keys(changes).find((name) => !Object.hasOwn({ ...frames, ...sensor }, name));
  if (unknown) throw new Error(`Degrade has no setting "${unknown}".`);
  const among = (names: object): object =>
    Object.fromEntries(
      Object.entries(changes).filter(([name, value]) => name in names && value !== undefined),
    );
  return { ...base, ...among(frames), sensor: { ...base.sensor, ...among(sensor) } };
}

export const DEGRADATION_BOUNDS = {
  stops: { min: -12, max: 7, step: 0.1 },
  noise: { min: 0, max: 4, step: 0.1 },
  photonNoise: { min: 0, max: 4, step: 0.1 },
  shutter: { min: 1, max: 15, step: 2 },
  motion: { min: 0, max: 10, step: 0.5 },
  pos_thres: { min: 0.1, max: 1, step: 0.01 },
  neg_thres: { min: 0.1, max: 1, step: 0.01 },
  sigma_thres: { min: 0, max: 0.1, step: 0.005 },
  shot_noise_rate_hz: { min: 0, max: 20, step: 0.1 },
  leak_rate_hz: { min: 0, max: 5, step: 0.1 },
  dvs_emulator_seed: { min: 0, max: 2 ** 31 - 1, step: 1 },
} satisfies Record<string, Bounds>;

const { stops, noise, photonNoise, shutter, motion, ...sensor } = boundedNumbers(DEGRADATION_BOUNDS);

/** The defaults here are what release 0.4.1 did, which stored none of the three. */
export const degradation = z.object({
  stops,
  noise,
  photonNoise: z._default(photonNoise, 1),
  shutter: z._default(
    shutter.check(z.refine((frames) => frames % 2 === 1, 'shutter must be an odd number of frames.')),
    1,
  ),
  keepsEvents: z._default(z.boolean('keepsEvents must be true or false.'), false),
  motion,
  still: z.optional(z.int().check(z.gte(0))),
  sensor: z.object({ ...sensor, bayer: z.boolean('bayer must be true or false.') }),
}) satisfies z.ZodMiniType<Degradation>;
