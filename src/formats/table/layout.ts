import { allocateEvents, type Events } from '../../events/events';
import { OFF_SENSOR } from '../streams/stream';
import type { ColumnOrder, Columns } from './table';

/** What a table's columns mean. */
export interface Layout {
  order: ColumnOrder;
  microseconds: number;
  offsetUs: number;
  /** A column to add to whole seconds, as ROS splits its times. */
  nanoseconds?: number;
  /** Polarities above this are ON. */
  offUpTo: number;
  /** And from this on they are OFF again: an unsigned −1. */
  offFrom: number;
  /** Pixels for each unit of x and y. */
  pixels: number;
}

function toCoordinate(value: number): number {
  return value > -0.5 && value < OFF_SENSOR ? value + 0.5 : OFF_SENSOR;
}

export function eventsOfColumns(columns: Columns, layout: Layout): Events {
  const { order, microseconds, nanoseconds, offsetUs, offUpTo, offFrom, pixels } = layout;
  const [t, x, y, p] = [order.t, order.x, order.y, order.p].map((column) => columns[column]);
  const fine = nanoseconds === undefined ? undefined : columns[nanoseconds];
  const events = allocateEvents(t.length);
  for (let i = 0; i < t.length; i++) {
    const time = t[i];
    if (!Number.isFinite(time)) throw new Error(`one of its times is ${time}`);
    events.t[i] = Math.round(time * microseconds) + offsetUs + (fine ? Math.round(fine[i] / 1000) : 0);
    events.x[i] = toCoordinate(x[i] * pixels);
    events.y[i] = toCoordinate(y[i] * pixels);
    // As a number, since a branch on the polarity is mispredicted half the time.
    events.p[i] = Number(p[i] > offUpTo) & Number(p[i] < offFrom);
  }
  return events;
}
