/** What the event workbench asks of the engine. */

import type { Events } from '../events/events';
import type { TimeRange } from '../events/window';
import type { Cleaning } from './cleanings';

export interface Alignment {
  /** What to add to the events' x, y and t. */
  shiftX: number;
  shiftY: number;
  shiftUs: number;
  /** From -1 to 1, after that shift and before it. */
  agreement: number;
  agreementNow: number;
  /** With the change between frames, or with one frame's edges, which says nothing of time. */
  method: 'change' | 'edges';
  /** From 0, for events that are only noise, to 1. */
  structure: number;
}

/** By chance, events agree with a frame's edges at about 0.2, and with a change at 0. */
const LEAST_AGREEMENT = { change: 0.25, edges: 0.3 };

/** Events that show no scene have nothing to fit. */
export function isMisfit({ agreementNow, structure, method }: Alignment): boolean {
  return structure > 0.5 && agreementNow < LEAST_AGREEMENT[method];
}

/** Of the frame's events, what each filter removes after those before it. */
export type RemovedShares = Record<Cleaning, number>;

/** Times are in microseconds from the frame's instant. */
export interface NearbyEvents {
  events: Events;
  /** Before they were thinned. */
  count: number;
  range: TimeRange;
  /** The frames in that range, with their value at the region's first pixel. */
  frames: { frame: number; exposure: TimeRange; level: number }[];
}

/** Places are positions on the timeline, with fractions. */
export interface Activity {
  places: number[];
  eventsPerSecond: number[];
  exposures: TimeRange[];
}
