import type { ReadContext } from '../streams/stream';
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

function inferUnit(times: Float64Array, isPerFrame: boolean): TimeUnit | undefined {
  let first = Infinity;
  let last = -Infinity;
  for (const time of times) {
    first = Math.min(first, time);
    last = Math.max(last, time);
  }
  const isWhole = times.every((time) => Number.isInteger(time));
  const isEpoch = (unit: TimeUnit): boolean =>
    first * MICROSECONDS[unit] >= EPOCH_US.min && last * MICROSECONDS[unit] <= EPOCH_US.max;
  // Whole numbers near 10^9 are a camera's uptime in microseconds, not Unix seconds.
  const epoch = UNITS.find((unit) => isEpoch(unit) && !(unit === 's' && isWhole));
  if (epoch) return epoch;
  const usual = isWhole ? 'us' : 's';
  const spanUs = (last - first) * MICROSECONDS[usual];
  if (isPerFrame && isWhole && spanUs > LONGEST_FRAME_US) return 'ns';
  if (times.length < RATE.events || spanUs === 0) return usual;
  const rate = times.length / (spanUs / 1e6);
  // Milliseconds with three decimals, or nanoseconds, look like a long recording of a very quiet scene.
  const mayBeFiner = times.every((time) => Math.abs(time * 1000 - Math.round(time * 1000)) < 1e-4);
  const slowest = mayBeFiner && spanUs > QUIET.spanUs ? QUIET.rate : RATE.min;
  return rate >= slowest && rate <= RATE.max ? usual : undefined;
}

export function decideTimeUnit(
  times: Float64Array,
  named: TimeUnit | undefined,
  context: ReadContext,
): TimeUnit {
  const span = `${times.length} events run from ${times[0]} to ${times.at(-1)}`;
  const ask = `The time unit of ${context.path} is not evident: ${span}. Which unit is that?`;
  return context.report.decide({
    ...context.report.matterFor(context.path, 'timeUnit', 'Time unit'),
    followsEarlier: named === undefined,
    options: UNIT_LABELS,
    inferred: named ?? inferUnit(times, context.isPerFrame ?? false) ?? { ask },
  });
}
