import { type Frame, pixelsOf, type Size } from './frame';

export const MATCH_METHODS = ['none', 'gain', 'gamma', 'shift', 'curve'] as const;
export type MatchMethod = (typeof MATCH_METHODS)[number];

/**
 * A value is clipped to [0, ceiling] and raised to gamma. That v is shown as
 * lift + (1 - lift) × min(1, gain × v / (1 + shoulder × v)) + shift.
 */
export interface Tone {
  ceiling: number;
  gamma: number;
  gain: number;
  shoulder: number;
  lift: number;
  shift: number;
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
  MAX_LOG2_CURVE_GAIN: 12,
  TOLERANCE: 2e-4,
  /** Values under this are black. */
  BLACK: 0.5 / 255,
  /** The curve lets one value in this many clip. */
  VALUES_PER_CLIPPED: 1000,
  /** The lift keeps the mean of what is not black within this share of the way from B to white. */
  HEADROOM: 0.3,
} as const;

const {
  HISTOGRAM_BINS,
  FINE_STEPS,
  LARGEST_VALUE,
  STEPS_PER_UNIT,
  BISECTIONS,
  MAX_LOG2_GAMMA,
  MAX_LOG2_GAIN,
  MAX_LOG2_CURVE_GAIN,
  TOLERANCE,
  BLACK,
  VALUES_PER_CLIPPED,
  HEADROOM,
} = MATCHING;

export const UNCHANGED: Tone = { ceiling: LARGEST_VALUE, gamma: 1, gain: 1, shoulder: 0, lift: 0, shift: 0 };

/** Bins in rising order. */
export interface Histogram {
  counts: Uint32Array;
  means: Float64Array;
  total: number;
}

function applyTone(value: number, { ceiling, gamma, gain, shoulder, lift, shift }: Tone): number {
  const clipped = value > 0 ? (value < ceiling ? value : ceiling) : 0;
  const raised = gamma === 1 ? clipped : clipped ** gamma;
  const toned = (gain * raised) / (1 + shoulder * raised);
  const shown = lift + (1 - lift) * (toned < 1 ? toned : 1) + shift;
  return shown > 0 ? (shown < 1 ? shown : 1) : 0;
}

/** The bins that hold anything. */
export function histogramOf(planes: Float32Array): Histogram {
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
  return { counts: counts.subarray(0, used), means: sums.subarray(0, used), total: planes.length };
}

/** Of a frame's 8-bit values. It does not depend on B, so one serves a frame for good. */
export function levelHistogram(frame: Frame): Histogram {
  const pixels = pixelsOf(frame);
  const counts = new Uint32Array(256);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = pixels[i];
    counts[pixel & 255]++;
    counts[(pixel >> 8) & 255]++;
    counts[(pixel >> 16) & 255]++;
  }
  return {
    counts,
    means: Float64Array.from(counts.keys(), (level) => level / 255),
    total: 3 * pixels.length,
  };
}

function shownMean({ counts, means, total }: Histogram, tone: Tone): number {
  let sum = 0;
  for (let bin = 0; bin < counts.length; bin++) sum += counts[bin] * applyTone(means[bin], tone);
  return sum / total;
}

/** The 99.9th percentile, which the curve's shoulder keeps from clipping. */
function whiteOf({ counts, means, total }: Histogram): number {
  let bin = counts.length - 1;
  for (let above = counts[bin]; bin > 0 && above * VALUES_PER_CLIPPED <= total; ) above += counts[--bin];
  return means[bin] < BLACK ? 1 : Math.min(means[bin], 1);
}

/** No gain moves black, so without a lift the rest of a largely black picture would have to turn white. */
export function liftOf(histogram: Histogram, brightness: number): number {
  const { counts, means, total } = histogram;
  let black = 0;
  for (let bin = 0; means[bin] < BLACK; bin++) black += counts[bin];
  const mean = shownMean(histogram, UNCHANGED);
  if (black === 0 || brightness <= mean) return 0;
  const wanted = brightness - (HEADROOM * (1 - brightness) * (total - black)) / black;
  return Math.min(Math.max(wanted, 0), (brightness - mean) / (1 - mean));
}

/** `count` is called only if the method needs a histogram. */
export function toneFor(count: () => Histogram, method: MatchMethod, brightness: number): Tone {
  if (method === 'none') return UNCHANGED;
  const histogram = count();
  const shortfall = (tone: Tone): number => brightness - shownMean(histogram, tone);
  // EvLCD's rule: one shift, after which clipping may leave the mean short of B.
  if (method === 'shift') return { ...UNCHANGED, shift: shortfall(UNCHANGED) };
  /** `vary` brightens as its argument goes from -1 to 1. */
  const refine = (tone: Tone, vary: (amount: number) => Partial<Tone>): Tone => {
    if (Math.abs(shortfall(tone)) < TOLERANCE) return tone;
    let amount = 0;
    for (let round = 1; round <= BISECTIONS; round++) {
      amount += (shortfall({ ...tone, ...vary(amount) }) > 0 ? 1 : -1) / 2 ** round;
    }
    return { ...tone, ...vary(amount) };
  };
  let tone = { ...UNCHANGED, lift: liftOf(histogram, brightness) };
  if (method === 'curve') {
    const white = whiteOf(histogram);
    return refine({ ...tone, ceiling: 1 }, (amount) => {
      const gain = 2 ** (MAX_LOG2_CURVE_GAIN * amount);
      return { gain, shoulder: Math.max(gain - 1 / white, 0) };
    });
  }
  if (method === 'gamma') tone = refine(tone, (amount) => ({ gamma: 2 ** (-MAX_LOG2_GAMMA * amount) }));
  return refine(tone, (amount) => ({ gain: 2 ** (MAX_LOG2_GAIN * amount) }));
}

/** Finds the tone that brings the clipped mean to `brightness`. No gamma moves white, so there a gain helps. */
export function solveTone(planes: Float32Array, method: MatchMethod, brightness: number): Tone {
  return toneFor(() => histogramOf(planes), method, brightness);
}

/** The gain, shoulder and lift of the curve that brings a frame to `brightness`, as networks read them. */
export function curveOf(histogram: Histogram, brightness: number): Float32Array<ArrayBuffer> {
  const { gain, shoulder, lift } = toneFor(() => histogram, 'curve', brightness);
  return Float32Array.of(gain, shoulder, lift);
}

export function quantise(planes: Float32Array, size: Size, tone: Tone): Frame {
  const { ceiling, gamma, gain, shoulder, lift, shift } = tone;
  const area = size.width * size.height;
  const pixels = new Int32Array(area);
  const [factor, black] = [255 * (1 - lift) * gain, 255 * lift + 0.5];
  // The value that first reaches white, so that one comparison clips on both sides of the curve.
  const most = gain > shoulder ? Math.min(1 / (gain - shoulder), ceiling) : ceiling;
  // Nearly every picture has a gain or a curve, which take half the time.
  const isCurve = gamma === 1 && shift === 0;
  const level = (value: number): number => {
    if (!isCurve) return applyTone(value, tone) * 255 + 0.5;
    const clipped = value > 0 ? (value < most ? value : most) : 0;
    return (factor * clipped) / (1 + shoulder * clipped) + black;
  };
  for (let i = 0; i < area; i++)
    pixels[i] =
      level(planes[i]) | (level(planes[area + i]) << 8) | (level(planes[2 * area + i]) << 16) | (255 << 24);
  return { width: size.width, height: size.height, rgba: new Uint8Array(pixels.buffer) };
}

/** The same for a frame's own 8-bit values, through a table. */
export function quantiseLevels(frame: Frame, tone: Tone): Frame {
  const levels = Float32Array.from({ length: 3 * 256 }, (_, index) => (index % 256) / 255);
  const table = quantise(levels, { width: 256, height: 1 }, tone).rgba.filter((_, index) => index % 4 === 0);
  const given = pixelsOf(frame);
  const pixels = new Int32Array(given.length);
  for (let i = 0; i < pixels.length; i++) {
    const pixel = given[i];
    pixels[i] =
      table[pixel & 255] |
      (table[(pixel >> 8) & 255] << 8) |
      (table[(pixel >> 16) & 255] << 16) |
      (255 << 24);
  }
  return { width: frame.width, height: frame.height, rgba: new Uint8Array(pixels.buffer) };
}
