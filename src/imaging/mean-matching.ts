import { blankFrame, type Frame, type Size } from './frame';

export const MATCH_METHODS = ['none', 'gain', 'gamma', 'shift'] as const;
export type MatchMethod = (typeof MATCH_METHODS)[number];

/** A value v is shown as gain × v ^ gamma + lift, clipped before and after the lift. */
export interface Tone {
  gamma: number;
  gain: number;
  lift: number;
}

/** Shared with gpu/mean-matching.wgsl. Every 8-bit level falls exactly on a bin. */
export const MATCHING = {
  HISTOGRAM_BINS: 4096,
  BINS_PER_UNIT: 255 * 8,
  BISECTIONS: 22,
  MAX_LOG2_GAMMA: 6,
  MAX_LOG2_GAIN: 9,
  TOLERANCE: 2e-4,
} as const;

const { HISTOGRAM_BINS, BINS_PER_UNIT, BISECTIONS, MAX_LOG2_GAMMA, MAX_LOG2_GAIN, TOLERANCE } = MATCHING;

function applyTone(value: number, { gamma, gain, lift }: Tone): number {
  const positive = value > 0 ? value : 0;
  const lifted = Math.min(gain * (gamma === 1 ? positive : positive ** gamma), 1) + lift;
  return Math.min(Math.max(lifted, 0), 1);
}

function histogramOf(planes: Float32Array): Uint32Array {
  const counts = new Uint32Array(HISTOGRAM_BINS);
  for (let i = 0; i < planes.length; i++) {
    const bin = planes[i] * BINS_PER_UNIT + 0.5;
    counts[bin > 0 ? (bin < HISTOGRAM_BINS ? bin | 0 : HISTOGRAM_BINS - 1) : 0]++;
  }
  return counts;
}

/**
 * Finds the tone that brings the clipped mean to `brightness`. No gamma moves white and no gain
 * moves black, so where the method falls short a gain, and then a lift, makes up the rest.
 */
export function solveTone(planes: Float32Array, method: MatchMethod, brightness: number): Tone {
  let tone: Tone = { gamma: 1, gain: 1, lift: 0 };
  if (method === 'none') return tone;
  const counts = histogramOf(planes);
  const shortfall = (candidate: Tone): number => {
    let sum = 0;
    for (let bin = 0; bin < HISTOGRAM_BINS; bin++) {
      if (counts[bin] > 0) sum += counts[bin] * applyTone(bin / BINS_PER_UNIT, candidate);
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
