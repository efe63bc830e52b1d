import { allocateEvents, type Events } from '../../events/events';
import { OFF_SENSOR, type Piece, type ReadContext, type Stream } from '../streams/stream';
import { namedUnit, nanosecondColumn } from './names';
import { decideOrder } from './order';
import type { ColumnOrder, Columns, Table } from './table';
import { decideTimeUnit, MICROSECONDS } from './time-unit';

interface Layout {
  order: ColumnOrder;
  microseconds: number;
  offsetUs: number;
  /** A column to add to whole seconds, as ROS splits its times. */
  nanoseconds?: number;
  /** Polarities above this are ON. */
  offUpTo: number;
}

function decideOffUpTo(polarities: Float64Array, { path, report }: ReadContext): number {
  const values = [...new Set(polarities)].sort((a, b) => a - b);
  if (values.some((value) => ![-1, 0, 1].includes(value))) {
    report.note(`The polarities of ${path} are not 0/1 or −1/+1, but ${values.slice(0, 6).join(', ')}.`);
  }
  return Number(
    report.decide({
      ...report.matterFor(path, 'polarityCoding', 'Polarity coding'),
      followsEarlier: values.length < 2,
      options: { '0': 'ON is above 0 (0/1, −1/+1)', '1': 'ON is above 1 (1/2)' },
      inferred: values.join() === '1,2' ? '1' : '0',
    }),
  );
}

function decideLayout(
  columns: Columns,
  { names, sensor, offsetUs = 0 }: Table,
  context: ReadContext,
): Layout {
  const order = decideOrder({ columns, names, sensor }, context);
  const unit = decideTimeUnit(columns[order.t], namedUnit(names?.[order.t] ?? ''), context);
  return {
    order,
    microseconds: MICROSECONDS[unit],
    nanoseconds: nanosecondColumn(names ?? [], order),
    offsetUs,
    offUpTo: decideOffUpTo(columns[order.p], context),
  };
}

function toCoordinate(value: number): number {
  return value > -0.5 && value < OFF_SENSOR ? value + 0.5 : OFF_SENSOR;
}

function eventsOfColumns(columns: Columns, layout: Layout): Events {
  const { order, microseconds, nanoseconds, offsetUs, offUpTo } = layout;
  const [t, x, y, p] = [order.t, order.x, order.y, order.p].map((column) => columns[column]);
  const fine = nanoseconds === undefined ? undefined : columns[nanoseconds];
  const events = allocateEvents(t.length);
  for (let i = 0; i < t.length; i++) {
    const time = t[i];
    if (!Number.isFinite(time)) throw new Error(`one of its times is ${time}`);
    events.t[i] = Math.round(time * microseconds) + offsetUs + (fine ? Math.round(fine[i] / 1000) : 0);
    events.x[i] = toCoordinate(x[i]);
    events.y[i] = toCoordinate(y[i]);
    // As a number, since a branch on the polarity is mispredicted half the time.
    events.p[i] = Number(p[i] > offUpTo);
  }
  return events;
}

/** The columns' order, the time unit and the polarity coding are inferred from the first rows. */
export function tableStream(
  table: Table,
  context: ReadContext,
): Stream & { toMicroseconds(time: number): number } {
  let layout: Layout | undefined;
  const later = (reread: () => Promise<Columns>, decided: Layout) => async (): Promise<Events> =>
    eventsOfColumns(await reread(), decided);
  async function* pieces(): AsyncIterable<Piece> {
    for await (const { columns, reread, progress } of table.blocks()) {
      if (columns[0].length === 0) continue;
      layout ??= decideLayout(columns, table, context);
      yield { events: eventsOfColumns(columns, layout), reread: later(reread, layout), progress };
    }
  }
  const toMicroseconds = (time: number): number =>
    Math.round(time * (layout?.microseconds ?? 1)) + (table.offsetUs ?? 0);
  return { format: table.format, sensor: table.sensor, pieces, toMicroseconds };
}
