import { blankFrame, type Frame, type Size } from './frame';

export const MATCH_METHODS = ['none', 'gain', 'gamma', 'shift'] as const;
export type MatchMethod = (typeof MATCH_METHODS)[number];

/** A value v is shown as gain × v ^ gamma + lift, clipped before and after the lift. */
export interface Tone {
  gamma: number;
  gain: number;
  lift: number;
}

/**
 * Shared with gpu/mean-matching.wgsl. A bin stands for the mean of its values, to a fine step: a large
 * gain would magnify any coarser rounding. Every 8-bit level falls exactly on a step.
 */
export const MATCHING = {
  HISTOGRAM_BINS: 4096,
  FINE_STEPS: 64,
  STEPS_PER_UNIT: 255 * 8 * 64,
  /** The histogram ends just above this, so a network's larger values count as this in the picture too. */
  LARGEST_VALUE: 2,
  BISECTIONS: 22,
  MAX_LOG2_GAMMA: 6,
  MAX_LOG2_GAIN: 9,
  TOLERANCE: 2e-4,
} as const;

const { HISTOGRAM_BINS, FINE_STEPS, STEPS_PER_UNIT, BISECTIONS, MAX_LOG2_GAMMA, MAX_LOG2_GAIN, TOLERANCE } =
  MATCHING;

function applyTone(value: number, { gamma, gain, lift }: Tone): number {
  const positive = value > 0 ? Math.min(value, MATCHING.LARGEST_VALUE) : 0;
  const lifted = Math.min(gain * (gamma === 1 ? positive : positive ** gamma), 1) + lift;
  return Math.min(Math.max(lifted, 0), 1);
}

function histogramOf(planes: Float32Array): { counts: Uint32Array; means: Float64Array } {
  const counts = new Uint32Array(HISTOGRAM_BINS);
  const sums = new Float64Array(HISTOGRAM_BINS);
  const lastStep = HISTOGRAM_BINS * FINE_STEPS - 1;
  for (let i = 0; i < planes.length; i++) {
    const scaled = planes[i] * STEPS_PER_UNIT + 0.5;
    const step = scaled > 0 ? (scaled < lastStep ? scaled | 0 : lastStep) : 0;
    const bin = (step / FINE_STEPS) | 0;
    counts[bin]++;
    sums[bin] += step;
  }
  return { counts, means: sums.map((sum, bin) => sum / counts[bin] / STEPS_PER_UNIT) };
}

/**
 * Finds the tone that brings the clipped mean to `brightness`. No gamma moves white and no gain
 * moves black, so where the method falls short a gain, and then a lift, makes up the rest.
 */
export function solveTone(planes: Float32Array, method: MatchMethod, brightness: number): Tone {
  let tone: Tone = { gamma: 1, gain: 1, lift: 0 };
  if (method === 'none') return tone;
  const { counts, means } = histogramOf(planes);
  const shortfall = (candidate: Tone): number => {
    let sum = 0;
    for (let bin = 0; bin < HISTOGRAM_BINS; bin++) {
      if (counts[bin] > 0) sum += counts[bin] * applyTone(means[bin], candidate);
    }
    return brightness - sum / planes.length;
  };
  // EvLCD's rule: one shift, after which clipping may leave the mean short of B.
  if (method === 'shift') return { ...tone, lift: shortfall(tone) };
  /** `vary` brightens as its argument goes from -1 to 1. */
  const refine = (vary: (amount: number) => Partial<Tone>): void => {
    if (Math.abs(shortfall(tone)) < TOLERANCE) return;
    let amount = 0;
    for (let round = 1; round <= BISECTIONS; round++) {
      amount += (shortfall({ ...tone, ...vary(amount) }) > 0 ? 1 : -1) / 2 ** round;
    }
    tone = { ...tone, ...vary(amount) };
  };
  if (method === 'gamma') refine((amount) => ({ gamma: 2 ** (-MAX_LOG2_GAMMA * amount) }));
  refine((amount) => ({ gain: 2 ** (MAX_LOG2_GAIN * amount) }));
  if (shortfall(tone) > 0) refine((amount) => ({ lift: (amount + 1) / 2 }));
  return tone;
}

export function quantise(planes: Float32Array, size: Size, tone: Tone): Frame {
  const frame = blankFrame(size);
  const { rgba } = frame;
  const area = size.width * size.height;
  for (let colour = 0; colour < 3; colour++) {
    for (let i = 0; i < area; i++) {
      rgba[4 * i + colour] = applyTone(planes[colour * area + i], tone) * 255 + 0.5;
    }
  }
  return frame;
}
