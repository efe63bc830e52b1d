import type { Events } from '../../events/events';
import { recordsOf } from '../bytes/view';
import { readers } from '../platform-readers';
import { type EventPiece, noteCutShort, type ReadContext } from '../streams/stream';

const BLOCK_BYTES = 2 ** 19;

/** A format of fixed-size records, whose meaning depends on a few numbers from the ones before. */
export interface RecordDecoder<State extends object> {
  recordBytes: number;
  initialState: State;
  /** Advances `state` past the records. */
  decode(records: DataView, state: State): Events;
}

export interface RecordBlock extends EventPiece {
  records: DataView;
  offset: number;
}

/** Each piece remembers the state at its start, so any can be decoded again on its own. */
export async function* recordPieces<State extends object>(
  blob: Blob,
  start: number,
  decoder: RecordDecoder<State>,
  context: ReadContext,
): AsyncIterable<RecordBlock> {
  const end = blob.size - ((blob.size - start) % decoder.recordBytes);
  const blockBytes = BLOCK_BYTES - (BLOCK_BYTES % decoder.recordBytes);
  const read = async (offset: number): Promise<DataView> =>
    recordsOf(await readers.readBytes(blob, offset, Math.min(offset + blockBytes, end)));
  const later = (offset: number, state: State) => async (): Promise<Events> =>
    decoder.decode(await read(offset), { ...state });
  const state = { ...decoder.initialState };
  for (let offset = start; offset < end; offset += blockBytes) {
    const reread = later(offset, { ...state });
    const records = await read(offset);
    yield {
      events: decoder.decode(records, state),
      reread,
      records,
      offset,
      progress: (offset + records.byteLength) / end,
    };
  }
  if (end < blob.size) noteCutShort(context);
}
