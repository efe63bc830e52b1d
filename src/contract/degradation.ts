import * as z from 'zod/mini';
import type { Sensor } from '../events/sensor';
import type { Exposure } from '../imaging/exposure';
import { type Bounds, boundedNumbers } from './parse';

export interface Degradation extends Exposure {
  /** The camera's top speed over a still, in pixels a frame. A clip keeps its own motion. */
  motion: number;
  /** Which frame to use, among unrelated stills. */
  still?: number;
  sensor: Sensor;
}

export const DEFAULT_DEGRADATION: Degradation = {
  stops: -6,
  noise: 1,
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

export const DEGRADATION_BOUNDS = {
  stops: { min: -10, max: 5, step: 0.1 },
  noise: { min: 0, max: 4, step: 0.1 },
  motion: { min: 0, max: 10, step: 0.5 },
  pos_thres: { min: 0.1, max: 1, step: 0.01 },
  neg_thres: { min: 0.1, max: 1, step: 0.01 },
  sigma_thres: { min: 0, max: 0.1, step: 0.005 },
  shot_noise_rate_hz: { min: 0, max: 20, step: 0.1 },
  leak_rate_hz: { min: 0, max: 5, step: 0.1 },
  dvs_emulator_seed: { min: 0, max: 2 ** 31 - 1, step: 1 },
} satisfies Record<string, Bounds>;

const { stops, noise, motion, ...sensor } = boundedNumbers(DEGRADATION_BOUNDS);

export const degradation: z.ZodMiniType<Degradation> = z.object({
  stops,
  noise,
  motion,
  still: z.optional(z.int().check(z.gte(0))),
  sensor: z.object({ ...sensor, bayer: z.boolean('bayer must be true or false.') }),
});
