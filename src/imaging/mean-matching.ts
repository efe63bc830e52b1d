import type { Frame, Size } from './frame';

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

const {
  HISTOGRAM_BINS,
  FINE_STEPS,
  LARGEST_VALUE,
  STEPS_PER_UNIT,
  BISECTIONS,
  MAX_LOG2_GAMMA,
  MAX_LOG2_GAIN,
  TOLERANCE,
} = MATCHING;

function applyTone(value: number, gamma: number, gain: number, lift: number): number {
  const positive = value > 0 ? (value < LARGEST_VALUE ? value : LARGEST_VALUE) : 0;
  const toned = gain * (gamma === 1 ? positive : positive ** gamma);
  const lifted = (toned < 1 ? toned : 1) + lift;
  return lifted > 0 ? (lifted < 1 ? lifted : 1) : 0;
}

/** The bins that hold anything. */
function histogramOf(planes: Float32Array): { counts: Uint32Array; means: Float64Array } {
  const counts = new Uint32Array(HISTOGRAM_BINS);
  const sums = new Float64Array(HISTOGRAM_BINS);
  // Local copies: the bundler makes a module's constants variables, which are read anew each time.
  const [lastStep, stepsPerUnit, shift] = [
    HISTOGRAM_BINS * FINE_STEPS - 1,
    STEPS_PER_UNIT,
    Math.log2(FINE_STEPS) | 0,
  ];
  for (let i = 0; i < planes.length; i++) {
    const scaled = planes[i] * stepsPerUnit + 0.5;
    const step = scaled > 0 ? (scaled < lastStep ? scaled | 0 : lastStep) : 0;
    counts[step >> shift]++;
    sums[step >> shift] += step;
  }
  let used = 0;
  for (let bin = 0; bin < HISTOGRAM_BINS; bin++) {
    if (counts[bin] === 0) continue;
    sums[used] = sums[bin] / counts[bin] / STEPS_PER_UNIT;
    counts[used++] = counts[bin];
  }
  return { counts: counts.subarray(0, used), means: sums.subarray(0, used) };
}

/**
 * Finds the tone that brings the clipped mean to `brightness`. No gamma moves white and no gain
 * moves black, so where the method falls short a gain, and then a lift, makes up the rest.
 */
export function solveTone(planes: Float32Array, method: MatchMethod, brightness: number): Tone {
  let tone: Tone = { gamma: 1, gain: 1, lift: 0 };
  if (method === 'none') return tone;
  const { counts, means } = histogramOf(planes);
  const shortfall = ({ gamma, gain, lift }: Tone): number => {
    let sum = 0;
    for (let bin = 0; bin < counts.length; bin++)
      sum += counts[bin] * applyTone(means[bin], gamma, gain, lift);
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

export function quantise(planes: Float32Array, size: Size, { gamma, gain, lift }: Tone): Frame {
  const area = size.width * size.height;
  const pixels = new Int32Array(area);
  const [factor, most] = [255 * gain, Math.min(255 * gain * LARGEST_VALUE, 255)];
  // Nearly every picture has a gain alone, which takes half the time.
  const isGain = gamma === 1 && lift === 0;
  const level = (value: number): number => {
    if (!isGain) return applyTone(value, gamma, gain, lift) * 255 + 0.5;
    const scaled = value * factor;
    return (scaled > 0 ? (scaled < most ? scaled : most) : 0) + 0.5;
  };
  for (let i = 0; i < area; i++)
    pixels[i] =
      level(planes[i]) | (level(planes[area + i]) << 8) | (level(planes[2 * area + i]) << 16) | (255 << 24);
  return { width: size.width, height: size.height, rgba: new Uint8Array(pixels.buffer) };
}
