import type { FrameTimes, ReadContext } from '../streams/stream';
import type { TimeUnit } from './names';

export const MICROSECONDS: Record<TimeUnit, number> = { s: 1e6, ms: 1e3, us: 1, ns: 1e-3 };
export const UNIT_LABELS: Record<TimeUnit, string> = {
  s: 'Seconds',
  ms: 'Milliseconds',
  us: 'Microseconds',
  ns: 'Nanoseconds',
};
const UNITS: TimeUnit[] = ['s', 'ms', 'us', 'ns'];

/** The years 2001 to 2096, as Unix time. */
const EPOCH_US = { min: 1e15, max: 4e15 };
/** What a sensor gives in a second, judged only from this many events or more. */
const RATE = { min: 100, max: 2e9, events: 1000 };
const QUIET = { rate: 5000, spanUs: 30e6 };
const LONGEST_FRAME_US = 5e6;

/** Fewer events than `RATE` needs still show that they are not seconds, if they are this many. */
const FEW_EVENTS = 50;
/** vid2e writes nanoseconds. Taken for microseconds, a file of a millisecond or more is long and slow. */
const VID2E = { spanUs: 1e6, rate: 50_000 };
/** With fewer events from one frame to the next, a stream that merely covers the frames is no match for them. */
const EVENTS_A_FRAME = 100;
const BUSIEST_LIKELY_RATE = 1e8;

export interface TimeSample {
  times: Float64Array;
  /** Of the whole file. */
  share: number;
  offsetUs: number;
  named?: TimeUnit;
  isLikeVid2e: boolean;
}

interface Span extends TimeSample {
  first: number;
  last: number;
  isWhole: boolean;
}

function spanOf(sample: TimeSample): Span {
  let first = Infinity;
  let last = -Infinity;
  for (const time of sample.times) {
    first = Math.min(first, time);
    last = Math.max(last, time);
  }
  return { ...sample, first, last, isWhole: sample.times.every((time) => Number.isInteger(time)) };
}

function rateIn(unit: TimeUnit, { times, first, last }: Span): number {
  return times.length / (((last - first) * MICROSECONDS[unit]) / 1e6);
}

function epochUnit({ first, last, isWhole }: Span): TimeUnit | undefined {
  const isEpoch = (unit: TimeUnit): boolean =>
    first * MICROSECONDS[unit] >= EPOCH_US.min && last * MICROSECONDS[unit] <= EPOCH_US.max;
  // Whole numbers near 10^9 are a camera's uptime in microseconds, not Unix seconds.
  return UNITS.find((unit) => isEpoch(unit) && !(unit === 's' && isWhole));
}

function unitByRate(span: Span, isPerFrame: boolean): TimeUnit | undefined {
  const { times, isWhole } = span;
  const usual = isWhole ? 'us' : 's';
  const spanUs = (span.last - span.first) * MICROSECONDS[usual];
  const rate = rateIn(usual, span);
  if (isPerFrame && isWhole && spanUs > LONGEST_FRAME_US) return 'ns';
  if (span.isLikeVid2e && isWhole && spanUs > VID2E.spanUs && rate < VID2E.rate)
    return times.every((time) => time % 1000 === 0) ? 'ns' : undefined;
  // With room for the rounding of float32.
  const hasDecimals = (count: number): boolean =>
    times.every(
      (time) =>
        Math.abs(time - Math.round(time * 10 ** count) / 10 ** count) <=
        1e-7 * Math.min(Math.max(time, 1), 1000),
    );
  if (times.length < RATE.events || spanUs === 0) {
    const isTooSlow = !isWhole && times.length >= FEW_EVENTS && rate < RATE.min && !hasDecimals(2);
    return isTooSlow && (hasDecimals(3) || rate < RATE.min / 10) ? undefined : usual;
  }
  // Milliseconds with three decimals, or nanoseconds, look like a long recording of a very quiet scene.
  const slowest = spanUs > QUIET.spanUs && hasDecimals(3) ? QUIET.rate : RATE.min;
  return rate >= slowest && rate <= RATE.max ? usual : undefined;
}

/** From 0 to 1: how well the file, read in this unit, lasts one frame or spans them all. */
function fitOf(unit: TimeUnit, span: Span, frames: FrameTimes, isPerFrame: boolean): number {
  const length = ((span.last - span.first) * MICROSECONDS[unit]) / span.share;
  if (isPerFrame) return Math.min(length / frames.intervalUs, frames.intervalUs / length);
  const from = span.first * MICROSECONDS[unit] + span.offsetUs;
  const common = Math.min(from + length, frames.to) - Math.max(from, frames.from);
  return Math.max(common, 0) / (Math.max(from + length, frames.to) - Math.min(from, frames.from));
}

function inferUnit(
  sample: TimeSample,
  { frameTimes, isPerFrame = false }: ReadContext,
): TimeUnit | undefined {
  const span = spanOf(sample);
  const epoch = epochUnit(span);
  if (epoch) return epoch;
  const byRate = unitByRate(span, isPerFrame);
  const fitting = frameTimes && UNITS.find((unit) => fitOf(unit, span, frameTimes, isPerFrame) > 0.2);
  if (!fitting || fitting === byRate) return byRate;
  if (!byRate || isPerFrame || fitOf(byRate, span, frameTimes, false) === 0) return fitting;
  // A long stream beside its first few frames would fit them in a finer unit too.
  const isDense = (rateIn(byRate, span) * frameTimes.intervalUs) / 1e6 >= EVENTS_A_FRAME;
  if (!isDense || MICROSECONDS[fitting] > MICROSECONDS[byRate]) return fitting;
  return rateIn(fitting, span) > BUSIEST_LIKELY_RATE ? byRate : undefined;
}

export function decideTimeUnit(sample: TimeSample, context: ReadContext): TimeUnit {
  const { times, named } = sample;
  const span = `${times.length} events run from ${times[0]} to ${times.at(-1)}`;
  const ask = `The time unit of ${context.path} is not evident: ${span}. Which unit is that?`;
  return context.report.decide({
    ...context.report.matterFor(context.path, 'timeUnit', 'Time unit'),
    followsEarlier: named === undefined,
    options: UNIT_LABELS,
    inferred: named ?? inferUnit(sample, context) ?? { ask },
  });
}
