/** Estimates a sensor's contrast threshold: the change in log light that one event stands for. */
import { CAMERA_GAMMA } from '../imaging/exposure';
import { type Frame, planesOf, type Region, type Size } from '../imaging/frame';
import { despeckle, smooth } from '../imaging/log-change';
import { addEvents } from './anchored';
import { doubleIntegral, type Thresholds } from './double-integral';
import { EDI_STEPS } from './edi';
import { type Events, lowerBound } from './events';
import { sumEvents } from './picture';
import { middleOf, type TimeRange, weightBetween } from './window';

export const CONTRAST_METHODS = ['frames', 'blur', 'default', 'simulator', 'user'] as const;

export interface Contrast {
  /** The mean of the two polarities' thresholds. */
  threshold: number;
  /** From -1 to 1: how much larger an OFF event's threshold is than that, and an ON event's smaller. */
  imbalance: number;
  method: (typeof CONTRAST_METHODS)[number];
}

export const CONTRAST_LABELS: Record<Contrast['method'], string> = {
  frames: 'Estimated from consecutive frames',
  blur: "Estimated from the frames' blur",
  default: 'A default: the recording does not show it',
  simulator: "The simulator's own",
  user: 'Set by you',
};
export const DEFAULT_CONTRAST: Contrast = { threshold: 0.3, imbalance: 0, method: 'default' };
export const THRESHOLD_BOUNDS = { min: 0.05, max: 1, step: 0.01 };

export function thresholdsOf({ threshold, imbalance }: Omit<Contrast, 'method'>): Thresholds {
  return { on: threshold * (1 - imbalance), off: threshold * (1 + imbalance) };
}

/** A scene alone tips the polarities this far. */
const USUAL_IMBALANCE = 0.2;
const LARGEST_IMBALANCE = 0.7;
/** A fit looks at this much of the middle of a frame. */
const LARGEST_REGION: Size = { width: 640, height: 480 };
const SMOOTHINGS = 3;
/** Outside these values a frame shows noise, or nothing. */
const TELLING = { min: 2 / 255, max: 250 / 255 };
const FEWEST_PIXELS = 30;
const FEWEST_EVENTS = 200;
/** Below this correlation, a fit says nothing. */
const WEAKEST_FIT = 0.3;

/** Over time a pixel brightens as much as it darkens, so the commoner polarity stands for the smaller change. */
export function imbalanceOf(samples: { events: Events; size: Size }[]): number {
  let [net, count] = [0, 0];
  for (const { events, size } of samples) {
    const [nets, counts] = [sumEvents(events, size, -1), sumEvents(events, size, 1)];
    const believed = despeckle(counts, size);
    for (let i = 0; i < believed.length; i++) {
      if (believed[i] > 0) net += (nets[i] * believed[i]) / counts[i];
      count += believed[i];
    }
  }
  const excess = count < FEWEST_EVENTS ? 0 : Math.abs(net) / count - USUAL_IMBALANCE;
  return excess > 0 ? Math.sign(net) * Math.min(excess, LARGEST_IMBALANCE) : 0;
}

function middleRegion(size: Size): Region {
  const [width, height] = [
    Math.min(size.width, LARGEST_REGION.width),
    Math.min(size.height, LARGEST_REGION.height),
  ];
  return { left: (size.width - width) >> 1, top: (size.height - height) >> 1, width, height };
}

/** Enough that neither a frame's noise nor a pixel or two of misalignment matters. */
function softened(plane: Float32Array, size: Size): Float32Array {
  let result = plane;
  for (let pass = 0; pass < SMOOTHINGS; pass++) result = smooth(result, size);
  return result;
}

/** NaN where the frame is too near black or white. */
function logLight(frame: Frame, region: Region): Float32Array {
  const planes = planesOf(frame, region);
  const area = planes.length / 3;
  const grey = planes.subarray(0, area).map((red, i) => (red + planes[area + i] + planes[2 * area + i]) / 3);
  // The log of a dark pixel is mostly noise, and the log of a mean across an edge is not what events sum to.
  const logs = smooth(grey, region).map((value) =>
    value > TELLING.min && value < TELLING.max ? CAMERA_GAMMA * Math.log(value) : Number.NaN,
  );
  return smooth(smooth(logs, region), region);
}

/** The sums for a weighted line through the origin. */
export class Fit {
  private xx = 0;
  private xy = 0;
  private yy = 0;
  private pixels = 0;

  add(x: number, y: number, weight = 1): void {
    if (Number.isNaN(y)) return;
    this.xx += weight * x * x;
    this.xy += weight * x * y;
    this.yy += weight * y * y;
    this.pixels += weight;
  }

  get slope(): number {
    return this.xy / this.xx;
  }

  get correlation(): number {
    return this.pixels < FEWEST_PIXELS ? 0 : this.xy / Math.sqrt(this.xx * this.yy) || 0;
  }
}

export interface ExposedFrame {
  frame: Frame;
  exposure: TimeRange;
}

function median(values: Float32Array): number {
  const known = values.filter((value, i) => i % 7 === 0 && !Number.isNaN(value)).sort();
  return known[known.length >> 1] ?? 0;
}

/** Fits the change between two frames to the events from the one exposure's start to the other's end. */
export function addPair(
  fit: Fit,
  before: ExposedFrame,
  after: ExposedFrame,
  events: Events,
  imbalance: number,
): void {
  const region = middleRegion(before.frame);
  const { left, top, width, height } = region;
  const { t, x, y, p } = events;
  const sums = new Float32Array(width * height);
  const exposures = [before.exposure, after.exposure];
  for (let i = 0; i < t.length; i++) {
    const [column, row] = [x[i] - left, y[i] - top];
    if (column < 0 || column >= width || row < 0 || row >= height) continue;
    sums[row * width + column] += weightBetween(exposures, t[i]) * (2 * p[i] - 1 - imbalance);
  }
  const counted = softened(despeckle(sums, region), region);
  const earlier = logLight(before.frame, region);
  const changes = logLight(after.frame, region).map((log, i) => log - earlier[i]);
  // What the whole frame shares is the camera's own gain, or the sensor's leak.
  const [gain, leak] = [median(changes), median(counted)];
  for (let i = 0; i < counted.length; i++)
    if (Math.abs(counted[i] - leak) > 0.25) fit.add(counted[i] - leak, changes[i] - gain);
}

/**
 * A pixel that fires during the exposure, but not near the instant, has no edge in the sharp picture. So there the
 * frame's gradient is all blur, and is fitted to that of the double integral.
 */
export function addBlur(
  fit: Fit,
  { frame, exposure }: ExposedFrame,
  events: Events,
  imbalance: number,
): void {
  const region = middleRegion(frame);
  const { width, height } = region;
  const countsWithin = (reach: number): Float32Array => {
    const [start, end] = [-reach, reach].map((offset) => lowerBound(events.t, middleOf(exposure) + offset));
    const counts = new Float32Array(width * height);
    addEvents(counts, events, [start, end], [1, 1], region);
    return softened(despeckle(counts, region), region);
  };
  const length = exposure.to - exposure.from;
  const [all, near] = [countsWithin(length / 2), countsWithin(length / 8)];
  const { threshold } = DEFAULT_CONTRAST;
  const integral = doubleIntegral(
    events,
    exposure,
    { thresholds: thresholdsOf({ threshold, imbalance }), steps: EDI_STEPS },
    region,
  );
  const blur = softened(despeckle(integral, region), region);
  const logs = logLight(frame, region);
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1, i = y * width + 1; x < width - 1; x++, i++) {
      if (all[i] < 0.5) continue;
      const weight = Math.exp((-20 * near[i]) / all[i]);
      fit.add((blur[i + 1] - blur[i - 1]) / threshold, logs[i + 1] - logs[i - 1], weight);
      fit.add((blur[i + width] - blur[i - width]) / threshold, logs[i + width] - logs[i - width], weight);
    }
  }
}

/** The correlation from which a fit is believed in full. Blur tells less than two frames do. */
const SURE_FIT = { frames: 0.6, blur: 0.9 };

/** The fit's threshold, drawn towards the default as far as the fit is weak. */
export function contrastOf(fit: Fit, method: 'frames' | 'blur', imbalance: number): Contrast | undefined {
  const belief = Math.min((fit.correlation - WEAKEST_FIT) / (SURE_FIT[method] - WEAKEST_FIT), 1);
  if (belief <= 0) return undefined;
  const { min, max } = THRESHOLD_BOUNDS;
  const threshold =
    Math.min(Math.max(fit.slope, min), max) ** belief * DEFAULT_CONTRAST.threshold ** (1 - belief);
  return { threshold: Math.round(100 * threshold) / 100, imbalance, method };
}
