import { allocateEvents, type Events, sliceEvents } from '../../events/events';
import type { Size } from '../../imaging/frame';
import { type Clock, UNSET_CLOCK, unwrap } from '../records/clock';
import type { RecordDecoder } from '../records/record-stream';

export const RECORD_BYTES = 8;
export const CLOCK_PERIOD = 2 ** 32;

export const CHIPS = {
  DAVIS346: { width: 346, height: 260, pattern: /davis346/i },
  DAVIS240: { width: 240, height: 180, pattern: /davis240|sbret/i },
  DAVIS640: { width: 640, height: 480, pattern: /davis640/i },
  DVS640: { width: 640, height: 480, pattern: /dvs640/i },
  DVS128: { width: 128, height: 128, pattern: /dvs128|tmpdiff128/i },
};
export type Chip = keyof typeof CHIPS;

export function davisColumn(address: number): number {
  return (address >> 12) & 0x3ff;
}

export function davisRow(address: number): number {
  return (address >> 22) & 0x1ff;
}

function decode(records: DataView, clock: Clock, { width, height }: Size, isDavis: boolean): Events {
  const events = allocateEvents(records.byteLength / RECORD_BYTES);
  const { t, x, y, p } = events;
  // Frame and IMU samples and external inputs; or, on a DVS128, sync pulses.
  const notAnEvent = isDavis ? 0x80000400 : 0x8000;
  let count = 0;
  for (let at = 0; at < records.byteLength; at += RECORD_BYTES) {
    const address = records.getUint32(at);
    const time = unwrap(clock, records.getUint32(at + 4), CLOCK_PERIOD);
    if (address & notAnEvent) continue;
    t[count] = time;
    // jAER mirrors x and draws y upward. A coordinate beyond the chip wraps, and is dropped later.
    x[count] = width - 1 - (isDavis ? davisColumn(address) : (address >> 1) & 127);
    y[count] = height - 1 - (isDavis ? davisRow(address) : (address >> 8) & 127);
    p[count++] = isDavis ? (address >> 11) & 1 : 1 - (address & 1);
  }
  return sliceEvents(events, 0, count);
}

/** As v2e writes it: every record is an event, and both axes are mirrored. */
function decodeDvs640(records: DataView, clock: Clock): Events {
  const { width, height } = CHIPS.DVS640;
  const events = allocateEvents(records.byteLength / RECORD_BYTES);
  const { t, x, y, p } = events;
  for (let i = 0, at = 0; i < t.length; i++, at += RECORD_BYTES) {
    const address = records.getUint32(at);
    t[i] = unwrap(clock, records.getUint32(at + 4), CLOCK_PERIOD);
    x[i] = width - 1 - ((address >> 1) & 0x3ff);
    y[i] = height - 1 - ((address >> 11) & 0x1ff);
    p[i] = address & 1;
  }
  return events;
}

export function chipDecoder(chip: Chip): RecordDecoder<Clock> {
  return {
    recordBytes: RECORD_BYTES,
    initialState: UNSET_CLOCK,
    decode: (records, clock) =>
      chip === 'DVS640'
        ? decodeDvs640(records, clock)
        : decode(records, clock, CHIPS[chip], chip !== 'DVS128'),
  };
}
