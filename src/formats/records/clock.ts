/** A counter of limited width, and the laps that it has completed. */
export interface Clock {
  /** -1 until the first reading. */
  reading: number;
  laps: number;
}

export const UNSET_CLOCK: Clock = { reading: -1, laps: 0 };

/**
 * The counter's full value. It has wrapped only if it fell by nearly its whole period: a small step
 * back is disorder. A late record from before the wrap undoes the lap for itself.
 */
export function unwrap(clock: Clock, reading: number, period: number): number {
  const step = clock.reading < 0 ? 0 : reading - clock.reading;
  if (step < -0.75 * period) clock.laps++;
  else if (step > 0.99 * period && clock.laps > 0) clock.laps--;
  clock.reading = reading;
  return clock.laps * period + reading;
}
