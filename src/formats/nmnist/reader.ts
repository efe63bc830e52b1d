import { allocateEvents, type Events, sliceEvents } from '../../events/events';
import { recordPieces } from '../records/record-stream';
import type { ReadContext, Stream } from '../streams/stream';
import { OVERFLOW, RECORD_BYTES, timeAt } from './records';

function decode(records: DataView, state: { offsetUs: number }): Events {
  const events = allocateEvents(records.byteLength / RECORD_BYTES);
  const { t, x, y, p } = events;
  let count = 0;
  for (let at = 0; at < records.byteLength; at += RECORD_BYTES) {
    const row = records.getUint8(at + 1);
    if (row === OVERFLOW.row) {
      state.offsetUs += OVERFLOW.us;
      continue;
    }
    t[count] = timeAt(records, at) + state.offsetUs;
    x[count] = records.getUint8(at);
    y[count] = row;
    p[count++] = records.getUint8(at + 2) >> 7;
  }
  return sliceEvents(events, 0, count);
}

export function readNmnist(blob: Blob, context: ReadContext): Promise<Stream> {
  const decoder = { recordBytes: RECORD_BYTES, initialState: { offsetUs: 0 }, decode };
  return Promise.resolve({ format: 'N-MNIST binary', pieces: () => recordPieces(blob, 0, decoder, context) });
}
