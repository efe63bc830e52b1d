import { allocateEvents, type Events, sliceEvents } from '../../events/events';
import { type Clock, UNSET_CLOCK, unwrap } from '../records/clock';
import type { RecordDecoder } from '../records/record-stream';
import { countBits } from './evt2';

const ROW = 0;
const SINGLE = 2;
const VECTOR_BASE = 3;
const VECTOR_12 = 4;
const VECTOR_8 = 5;
const TIME_LOW = 6;
const TIME_HIGH = 8;
const PERIOD = 4096;

interface State extends Clock {
  /** Negative before the first time-high word. */
  high: number;
  low: number;
  row: number;
  column: number;
  polarity: number;
}

const EVENTS_IN_WORD = new Uint8Array(2 ** 16).map((_, word) => {
  const type = word >> 12;
  return type === SINGLE ? 1 : countBits(word & (type === VECTOR_12 ? 0xfff : type === VECTOR_8 ? 0xff : 0));
});

function decode(records: DataView, state: State): Events {
  let room = 0;
  for (let at = 0; at < records.byteLength; at += 2) room += EVENTS_IN_WORD[records.getUint16(at, true)];
  const events = allocateEvents(room);
  const { t, x, y, p } = events;
  let { high, low, row, column, polarity } = state;
  let count = 0;
  for (let at = 0; at < records.byteLength; at += 2) {
    const word = records.getUint16(at, true);
    const type = word >> 12;
    if (type === TIME_HIGH) {
      // The low part falling never carries into the high part: only this word moves it.
      const next = unwrap(state, word & 0xfff, PERIOD) * PERIOD;
      // Time-high words repeat, and a repeat must not turn the clock back.
      if (next !== high) low = 0;
      high = next;
    } else if (high < 0) {
      continue;
    } else if (type === SINGLE) {
      t[count] = high + low;
      x[count] = word & 0x7ff;
      y[count] = row;
      p[count++] = (word >> 11) & 1;
    } else if (type === ROW) {
      row = word & 0x7ff;
    } else if (type === TIME_LOW) {
      low = word & 0xfff;
    } else if (type === VECTOR_BASE) {
      column = word & 0x7ff;
      polarity = (word >> 11) & 1;
    } else if (type === VECTOR_12 || type === VECTOR_8) {
      const width = type === VECTOR_12 ? 12 : 8;
      for (let bits = word & ((1 << width) - 1); bits !== 0; bits &= bits - 1) {
        t[count] = high + low;
        x[count] = column + 31 - Math.clz32(bits & -bits);
        y[count] = row;
        p[count++] = polarity;
      }
      column += width;
    }
  }
  Object.assign(state, { high, low, row, column, polarity });
  return sliceEvents(events, 0, count);
}

export const EVT3: RecordDecoder<State> = {
  recordBytes: 2,
  initialState: { ...UNSET_CLOCK, high: -1, low: 0, row: 0, column: 0, polarity: 0 },
  decode,
};
