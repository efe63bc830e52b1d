import { allocateEvents, type Events, sliceEvents } from '../../events/events';
import { type Clock, UNSET_CLOCK, unwrap } from '../records/clock';
import type { RecordDecoder } from '../records/record-stream';

const TIME_HIGH = 8;
const TIME_HIGH_PERIOD = 2 ** 28;

export function countBits(mask: number): number {
  let count = 0;
  for (let bits = mask; bits !== 0; bits &= bits - 1) count++;
  return count;
}

interface WordLayout {
  recordBytes: number;
  wordAt: number;
  /** EVT 2.1's mask of 32 pixels. An EVT 2.0 word is one event. */
  maskAt?: number;
}

function decode(records: DataView, clock: Clock, { recordBytes, wordAt, maskAt }: WordLayout): Events {
  const maskOf = (at: number): number => (maskAt === undefined ? 1 : records.getInt32(at + maskAt, true));
  let room = 0;
  for (let at = 0; at < records.byteLength; at += recordBytes) {
    if (records.getUint8(at + wordAt + 3) >> 4 <= 1) room += countBits(maskOf(at));
  }
  const events = allocateEvents(room);
  const { t, x, y, p } = events;
  let base = (clock.laps * TIME_HIGH_PERIOD + clock.reading) * 64;
  let count = 0;
  for (let at = 0; at < records.byteLength; at += recordBytes) {
    const word = records.getInt32(at + wordAt, true);
    const type = word >>> 28;
    if (type === TIME_HIGH) base = unwrap(clock, word & 0xfffffff, TIME_HIGH_PERIOD) * 64;
    // Before the first time-high word, events have no time.
    if (type > 1 || base < 0) continue;
    for (let bits = maskOf(at); bits !== 0; bits &= bits - 1) {
      t[count] = base + ((word >> 22) & 63);
      x[count] = ((word >> 11) & 0x7ff) + 31 - Math.clz32(bits & -bits);
      y[count] = word & 0x7ff;
      p[count++] = type;
    }
  }
  return sliceEvents(events, 0, count);
}

function decoder(layout: WordLayout): RecordDecoder<Clock> {
  return {
    recordBytes: layout.recordBytes,
    initialState: UNSET_CLOCK,
    decode: (records, clock) => decode(records, clock, layout),
  };
}

export const EVT2 = decoder({ recordBytes: 4, wordAt: 0 });
export const EVT21 = decoder({ recordBytes: 8, wordAt: 4, maskAt: 0 });
export const EVT21_LEGACY = decoder({ recordBytes: 8, wordAt: 0, maskAt: 4 });
