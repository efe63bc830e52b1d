/**
 * The baseline `complementary`, after Scheerlinck et al. (2018): fast changes come from the events, and slow ones
 * from the frames. The state is each pixel's log intensity less the latest frame's. Events move it, and it then
 * decays, slowly where the frame is near black or white. It starts at zero with the first step.
 */
import { CAMERA_GAMMA } from '../imaging/exposure';
import { type Frame, pixelsOf, planesOf, type Size, wholeOf } from '../imaging/frame';
import { applyChange, denoise } from '../imaging/log-change';
import { levelHistogram, liftOf } from '../imaging/mean-matching';
import { addEvents } from './anchored';
import type { Thresholds } from './double-integral';
import { type Events, lowerBound } from './events';

/** Shared with gpu/complementary.wgsl. */
export const FILTER = {
  /** The crossover between events and frames, in radians a second, where a frame is well exposed. */
  CUTOFF: 60,
  /** The same where it is black or white, or where there is none. */
  BLIND_CUTOFF: 2 * Math.PI,
  /** The one gives way to the other over this share of the range, at both ends. */
  MARGIN: 0.05,
  /** A frame's white is shown as this, which leaves room for events that brighten it. */
  WHITE: 0.6,
} as const;

export interface FilterSteps {
  size: Size;
  /** Rising times. Each step runs from one up to the next. */
  times: number[];
  /** The frames at those times, from the first on. A step that ends at no frame follows the events alone. */
  frames: Frame[];
}

const LEVEL_SUMS = 3 * 255 + 1;
const VALUES = Float32Array.from({ length: LEVEL_SUMS }, (_, sum) => sum / (LEVEL_SUMS - 1));
/** Black has no logarithm, so it is shown as this at least. */
const DARKEST = 0.5 / 255;
/** Events alone are shown on this grey. */
const GREY = 0.25;
/** A largely black frame is lifted as mean matching would lift it for this B. */
const USUAL_BRIGHTNESS = 0.4;

/** What the latest frame's black is shown as. No change of light would show on black itself. */
export function blackOf({ frames }: FilterSteps): number {
  const latest = frames.at(-1);
  return Math.max(latest ? FILTER.WHITE * liftOf(levelHistogram(latest), USUAL_BRIGHTNESS) : GREY, DARKEST);
}

/** The planes that the filter's state changes. */
export function basePlanes({ size, frames }: FilterSteps, black: number): Float32Array<ArrayBuffer> {
  const latest = frames.at(-1);
  const planes = latest ? planesOf(latest, wholeOf(size)) : new Float32Array(3 * size.width * size.height);
  const range = FILTER.WHITE - black;
  for (let i = 0; i < planes.length; i++) planes[i] = black + range * planes[i];
  return planes;
}

function levelSum(pixel: number): number {
  return (pixel & 255) + ((pixel >> 8) & 255) + ((pixel >> 16) & 255);
}

function followFrame(state: Float32Array, [before, after]: Frame[], seconds: number, black: number): void {
  const { CUTOFF, BLIND_CUTOFF, MARGIN, WHITE } = FILTER;
  const logs = VALUES.map((value) => CAMERA_GAMMA * Math.log(black + (WHITE - black) * value));
  const kept = VALUES.map((value) => {
    const trust = Math.min(value / MARGIN, (1 - value) / MARGIN, 1);
    return Math.exp(-seconds * (BLIND_CUTOFF + trust * (CUTOFF - BLIND_CUTOFF)));
  });
  const [earlier, later] = [pixelsOf(before), pixelsOf(after)];
  for (let i = 0; i < state.length; i++) {
    const sum = levelSum(later[i]);
    state[i] = (state[i] + logs[levelSum(earlier[i])] - logs[sum]) * kept[sum];
  }
}

/** Three planes of the scene at the last of the times. They depend on nothing but these steps. */
export function complementary(
  steps: FilterSteps,
  events: Events,
  { on, off }: Thresholds,
): Float32Array<ArrayBuffer> {
  const { size, times, frames } = steps;
  const black = blackOf(steps);
  const state = new Float32Array(size.width * size.height);
  for (let step = 1; step < times.length; step++) {
    const [from, to] = [times[step - 1], times[step]];
    const seconds = (to - from) / 1e6;
    if (step >= frames.length) {
      const kept = Math.exp(-seconds * FILTER.BLIND_CUTOFF);
      for (let i = 0; i < state.length; i++) state[i] *= kept;
    }
    addEvents(
      state,
      events,
      [lowerBound(events.t, from), lowerBound(events.t, to)],
      [-off, on],
      wholeOf(size),
    );
    if (step < frames.length) followFrame(state, frames.slice(step - 1), seconds, black);
  }
  const planes = basePlanes(steps, black);
  applyChange(planes, denoise(state, size));
  return planes;
}
