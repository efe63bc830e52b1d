import type { Events } from '../../events/events';
import type { Piece, ReadContext, Stream } from '../streams/stream';
import { eventsOfColumns, type Layout } from './layout';
import { namedUnit, nanosecondColumn } from './names';
import { decideOrder } from './order';
import type { Columns, Table, TableBlock } from './table';
import { decideTimeUnit, MICROSECONDS } from './time-unit';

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

/** The columns' order, the time unit and the polarity coding are inferred from the first rows. */
export function tableStream(
  table: Table,
  context: ReadContext,
): Stream & { toMicroseconds(time: number): number } {
  let layout: Layout | undefined;
  const later = (reread: TableBlock['reread'], decided: Layout) => (): Promise<Events> => reread(decided);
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
