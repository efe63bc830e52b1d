import { allocateEvents, type Events } from '../../events/events';
import type { Size } from '../../imaging/frame';
import { latin1 } from '../bytes/text';
import { recordsOf, take, viewOf } from '../bytes/view';

const EVENT_BYTES = 13;

function timeAt(view: DataView, offset: number): number {
  return view.getUint32(offset, true) * 1e6 + Math.round(view.getUint32(offset + 4, true) / 1000);
}

/** The std_msgs/Header that every message starts with. */
export function readStamp(message: Uint8Array): { time: number; end: number } {
  const view = viewOf(message);
  return { time: timeAt(view, 4), end: 16 + view.getUint32(12, true) };
}

/** Events and plain images go on with a height and a width. */
export function readPrefix(message: Uint8Array): Size & { end: number } {
  const view = viewOf(message);
  const at = readStamp(message).end;
  return {
    height: view.getUint32(at, true),
    width: view.getUint32(at + 4, true),
    end: at + 8,
  };
}

export function sequenceAt(message: Uint8Array, offset: number, elementBytes = 1): Uint8Array {
  return take(message, offset + 4, viewOf(message).getUint32(offset, true) * elementBytes);
}

export function decodeEventArrays(messages: Uint8Array[]): Events {
  const arrays = messages.map((message) =>
    recordsOf(sequenceAt(message, readPrefix(message).end, EVENT_BYTES)),
  );
  const events = allocateEvents(arrays.reduce((count, view) => count + view.byteLength / EVENT_BYTES, 0));
  let i = 0;
  for (const view of arrays) {
    for (let at = 0; at < view.byteLength; i++, at += EVENT_BYTES) {
      events.x[i] = view.getUint16(at, true);
      events.y[i] = view.getUint16(at + 2, true);
      events.t[i] = timeAt(view, at + 4);
      events.p[i] = view.getUint8(at + 12) === 0 ? 0 : 1;
    }
  }
  return events;
}

/** The words in an event_camera_msgs/EventPacket, whose encoding follows a sequence number and a time base. */
export function evt3Words(message: Uint8Array): DataView {
  const at = readPrefix(message).end + 16;
  const encoding = latin1(sequenceAt(message, at));
  if (encoding !== 'evt3')
    throw new Error(
      `its EventPacket messages are encoded as "${encoding.slice(0, 20)}", and only evt3 is read. Convert them to dvs_msgs/EventArray`,
    );
  const bytes = sequenceAt(message, at + 4 + encoding.length + 1);
  return recordsOf(bytes.subarray(0, bytes.length - (bytes.length % 2)));
}
