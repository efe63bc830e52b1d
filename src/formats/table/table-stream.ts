import type { Events } from '../../events/events';
import type { FramePiece, Piece, ReadContext, Stream } from '../streams/stream';
import { eventsOfColumns, type Layout } from './layout';
import { namedUnit, nanosecondColumn } from './names';
import { decideOrder } from './order';
import { decidePolarity } from './polarity';
import { decidePixels } from './subpixels';
import type { Table, TableBlock } from './table';
import { decideTimeUnit, MICROSECONDS } from './time-unit';

export type TableStream = Stream & { toMicroseconds(time: number): number };

function decideLayout({ columns, progress }: TableBlock, table: Table, context: ReadContext): Layout {
  const { names, sensor, offsetUs = 0 } = table;
  const order = decideOrder({ columns, names, sensor }, context);
  const isLikeVid2e =
    table.format === 'npz' && names?.toSorted().join() === 'p,t,x,y' && columns[order.p].includes(-1);
  const named = namedUnit(names?.[order.t] ?? '');
  const unit = decideTimeUnit(
    { times: columns[order.t], share: progress, offsetUs, named, isLikeVid2e },
    context,
  );
  return {
    order,
    microseconds: MICROSECONDS[unit],
    nanoseconds: nanosecondColumn(names ?? [], order),
    offsetUs,
    pixels: sensor ? 1 : decidePixels({ x: columns[order.x], y: columns[order.y], names }, context),
    ...decidePolarity(columns[order.p], context),
  };
}

/** The columns' order, the time unit and the polarity coding are inferred from the first rows. */
export function tableStream(table: Table, context: ReadContext): TableStream {
  let layout: Layout | undefined;
  const later = (reread: TableBlock['reread'], decided: Layout) => (): Promise<Events> => reread(decided);
  async function* pieces(): AsyncIterable<Piece> {
    for await (const block of table.blocks()) {
      const { columns, reread, progress } = block;
      if (columns[0].length === 0) continue;
      layout ??= decideLayout(block, table, context);
      yield { events: eventsOfColumns(columns, layout), reread: later(reread, layout), progress };
    }
  }
  const toMicroseconds = (time: number): number =>
    Math.round(time * (layout?.microseconds ?? 1)) + (table.offsetUs ?? 0);
  return { format: table.format, sensor: table.sensor, count: table.rows, pieces, toMicroseconds };
}

/** A frame that lies beside the events in their file. Its times are in their unit. */
export type StoredFrame = Omit<FramePiece, 'progress'>;

export function withFrames(events: TableStream, frames: StoredFrame[]): Stream {
  function* framePieces(progress: number): Iterable<Piece> {
    const inUs = (time: number): number => events.toMicroseconds(time);
    for (const { time, exposure, ...readers } of frames) {
      const span = exposure && { from: inUs(exposure.from), to: inUs(exposure.to) };
      yield { ...readers, time: inUs(time), exposure: span, progress };
    }
  }
  async function* pieces(): AsyncIterable<Piece> {
    let isListed = false;
    // The unit is known once the first events are read.
    for await (const piece of events.pieces()) {
      if (!isListed) yield* framePieces(0);
      isListed = true;
      yield piece;
    }
    if (!isListed) yield* framePieces(1);
  }
  return { ...events, hasFrames: frames.length > 0, pieces };
}
