import { allocateEvents, type Events } from '../../events/events';
import type { Frame, Size } from '../../imaging/frame';
import { damaged } from '../bytes/damage';
import { latin1 } from '../bytes/text';
import { recordsOf, take, viewOf } from '../bytes/view';
import { frameOfSamples } from '../image/samples';
import { assertFrameFits } from '../limits';

const EVENT_BYTES = 13;
const ENCODING = /^(mono|rgba?|bgra?|bayer_[rgb]{4})(8|16)$/;
const CHANNELS: Record<string, number | undefined> = { rgb: 3, bgr: 3, rgba: 4, bgra: 4 };

function timeAt(view: DataView, offset: number): number {
  return view.getUint32(offset, true) * 1e6 + Math.round(view.getUint32(offset + 4, true) / 1000);
}

/** Both kinds of message start with a std_msgs/Header, a height and a width. */
export function readPrefix(message: Uint8Array): Size & { time: number; end: number } {
  const view = viewOf(message);
  const at = 16 + view.getUint32(12, true);
  return {
    time: timeAt(view, 4),
    height: view.getUint32(at, true),
    width: view.getUint32(at + 4, true),
    end: at + 8,
  };
}

function sequenceAt(message: Uint8Array, offset: number, elementBytes = 1): Uint8Array {
  return take(message, offset + 4, viewOf(message).getUint32(offset, true) * elementBytes);
}

export function decodeEventArray(message: Uint8Array): Events {
  const view = recordsOf(sequenceAt(message, readPrefix(message).end, EVENT_BYTES));
  const events = allocateEvents(view.byteLength / EVENT_BYTES);
  for (let i = 0, at = 0; at < view.byteLength; i++, at += EVENT_BYTES) {
    events.x[i] = view.getUint16(at, true);
    events.y[i] = view.getUint16(at + 2, true);
    events.t[i] = timeAt(view, at + 4);
    events.p[i] = view.getUint8(at + 12) === 0 ? 0 : 1;
  }
  return events;
}

/** Each colour is the mean of the samples of that colour in the 3 × 3 pixels around. */
function demosaic(mosaic: Uint16Array, { width, height }: Size, pattern: string): Uint16Array {
  const colourAt = (x: number, y: number): number => 'rgb'.indexOf(pattern[2 * (y & 1) + (x & 1)]);
  return new Uint16Array(3 * mosaic.length).map((_, i) => {
    const [colour, x, y] = [i % 3, Math.floor(i / 3) % width, Math.floor(i / 3 / width)];
    if (colourAt(x, y) === colour) return mosaic[y * width + x];
    let [sum, count] = [0, 0];
    for (let v = Math.max(y - 1, 0); v <= Math.min(y + 1, height - 1); v++) {
      for (let u = Math.max(x - 1, 0); u <= Math.min(x + 1, width - 1); u++) {
        if (colourAt(u, v) !== colour) continue;
        sum += mosaic[v * width + u];
        count++;
      }
    }
    return Math.round(sum / count);
  });
}

export function decodeImage(message: Uint8Array): Frame {
  const { width, height, end } = readPrefix(message);
  assertFrameFits(width, height);
  const encoding = latin1(sequenceAt(message, end));
  const [, kind, bits] = ENCODING.exec(encoding) ?? [];
  if (!kind)
    throw new Error(
      `its images are encoded as "${encoding.slice(0, 20)}"; mono, RGB, BGR and Bayer are read`,
    );
  const at = end + 4 + encoding.length;
  const isLittleEndian = message[at] === 0;
  const rowBytes = viewOf(message).getUint32(at + 1, true);
  const pixels = recordsOf(sequenceAt(message, at + 5));
  const channels = CHANNELS[kind] ?? 1;
  const perRow = width * channels;
  if (perRow * height > pixels.byteLength) throw damaged('The image is short of pixels');
  const samples = new Uint16Array(perRow * height).map((_, i) => {
    const row = Math.floor(i / perRow) * rowBytes;
    return bits === '8'
      ? pixels.getUint8(row + (i % perRow))
      : pixels.getUint16(row + 2 * (i % perRow), isLittleEndian);
  });
  const layout = { width, height, channels, white: 2 ** Number(bits) - 1, isBgr: kind.startsWith('bgr') };
  if (!kind.startsWith('bayer')) return frameOfSamples(samples, layout);
  return frameOfSamples(demosaic(samples, layout, kind.slice(-4)), { ...layout, channels: 3 });
}
