import { allocateEvents, type Events } from '../../events/events';
import type { Frame } from '../../imaging/frame';
import { getInt64, recordsOf } from '../bytes/view';
import { statedExposure } from '../exposures';
import { frameOfSamples } from '../image/samples';
import type { FramePiece } from '../streams/stream';
import { Table } from './flatbuffer';

const EVENT_BYTES = 16;
const FRAME_FIELDS = { time: 0, start: 3, end: 4, type: 5, width: 6, height: 7, pixels: 10, exposure: 11 };
/** OpenCV's type number is the depth plus 8 × (channels - 1). */
const WHITE_BY_DEPTH: Record<number, number | undefined> = { 0: 255, 2: 65_535 };

/** A decompressed packet starts with its own length. */
function tableOf(packet: Uint8Array): Table {
  return new Table(packet.subarray(4));
}

export function decodeEvents(packets: Uint8Array[]): Events {
  const vectors = packets.map((packet) => recordsOf(tableOf(packet).vector(0, EVENT_BYTES)));
  const events = allocateEvents(vectors.reduce((count, view) => count + view.byteLength / EVENT_BYTES, 0));
  const { t, x, y, p } = events;
  let i = 0;
  for (const view of vectors) {
    for (let at = 0; at < view.byteLength; i++, at += EVENT_BYTES) {
      t[i] = getInt64(view, at);
      x[i] = view.getUint16(at + 8, true);
      y[i] = view.getUint16(at + 10, true);
      p[i] = view.getUint8(at + 12) === 0 ? 0 : 1;
    }
  }
  return events;
}

/** Older writers give the exposure's start and end. Newer ones give its length, and start it at the frame's time. */
export function frameTiming(packet: Uint8Array): Pick<FramePiece, 'time' | 'exposure'> {
  const table = tableOf(packet);
  const [time, start, end, length] = (['time', 'start', 'end', 'exposure'] as const).map((field) =>
    table.int64(FRAME_FIELDS[field]),
  );
  if (end > 0) return { time, exposure: statedExposure(start, end) };
  return { time, exposure: length > 0 ? { from: time, to: time + length } : undefined };
}

export function decodeFrame(packet: Uint8Array): Frame {
  const table = tableOf(packet);
  const type = table.uint8(FRAME_FIELDS.type);
  const white = WHITE_BY_DEPTH[type & 7];
  if (white === undefined)
    throw new Error(`its frames have OpenCV type ${type}; only 8 and 16 bits are read`);
  const bytes = table.vector(FRAME_FIELDS.pixels);
  const samples = white === 255 ? bytes : new Uint16Array(bytes.slice().buffer, 0, bytes.length >> 1);
  const size = { width: table.int16(FRAME_FIELDS.width), height: table.int16(FRAME_FIELDS.height) };
  return frameOfSamples(samples, { ...size, channels: (type >> 3) + 1, white, isBgr: true });
}
