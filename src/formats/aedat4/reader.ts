import type { Events } from '../../events/events';
import type { Frame } from '../../imaging/frame';
import { BlobReader } from '../bytes/blob-reader';
import { recordsOf, viewOf } from '../bytes/view';
import { assertBlockFits } from '../limits';
import { readers } from '../platform-readers';
import { noteCutShort, type Piece, type ReadContext, type Stream } from '../streams/stream';
import { type Header, readHeader, type StreamInfo } from './header';
import { decodeEvents, decodeFrame, frameTiming } from './packets';

const PACKET_HEADER_BYTES = 8;
/** Small packets that follow one another make one piece, since each piece costs a read of its own. */
const RUN_BYTES = 2 ** 17;

/** The whole packets at the start of these bytes, up to the first of stream `until`. */
function packetsIn(bytes: Uint8Array, until?: number): { id: number; payload: Uint8Array; end: number }[] {
  const view = recordsOf(bytes);
  const packets = [];
  for (let start = PACKET_HEADER_BYTES; start <= bytes.length; ) {
    const id = view.getInt32(start - PACKET_HEADER_BYTES, true);
    const end = start + view.getUint32(start - 4, true);
    if (id === until || end === start || end > bytes.length) break;
    packets.push({ id, payload: bytes.subarray(start, end), end });
    start = end + PACKET_HEADER_BYTES;
  }
  return packets;
}

/** A file may hold two cameras, or frames accumulated from events beside the sensor's own. */
function chooseStream(
  { streams }: Header,
  type: string,
  label: string,
  { report }: ReadContext,
): StreamInfo | undefined {
  const candidates = streams.filter((stream) => stream.type === type);
  if (candidates.length < 2) return candidates.at(0);
  const likeliest = candidates.find(({ name }) => !/accumulat/i.test(name)) ?? candidates[0];
  const chosen = report.decide({
    id: `stream ${type}`,
    label,
    options: Object.fromEntries(candidates.map(({ id, name }) => [id, `${id}: ${name}`])),
    inferred: String(likeliest.id),
  });
  return candidates.find(({ id }) => String(id) === chosen);
}

export async function readAedat4(blob: Blob, context: ReadContext): Promise<Stream> {
  const header = await readHeader(blob);
  const { decompress } = header.compression;
  const events = chooseStream(header, 'EVTS', 'Event stream', context);
  const frames = chooseStream(header, 'FRME', 'Frame stream', context);
  if (!events && !frames) throw new Error('it has neither an event stream nor a frame stream');
  const end = Math.min(header.packetsEnd ?? blob.size, blob.size);

  const eventsIn = (run: Uint8Array): Events =>
    decodeEvents(
      packetsIn(run).flatMap(({ id, payload }) => (id === events?.id ? [decompress(payload)] : [])),
    );
  const frameIn = (run: Uint8Array): Frame => decodeFrame(decompress(run.subarray(PACKET_HEADER_BYTES)));

  function later<T>(decode: (run: Uint8Array) => T, start: number, length: number): () => Promise<T> {
    return async () => decode(await readers.readBytes(blob, start, start + length));
  }

  // The data table is not used: interrupted recordings lack it, and some writers leave it blank.
  async function* pieces(): AsyncIterable<Piece> {
    const reader = new BlobReader(blob);
    let offset = header.packetsStart;
    while (offset + PACKET_HEADER_BYTES <= end) {
      const start = offset;
      const view = viewOf(await reader.read(start, PACKET_HEADER_BYTES));
      const id = view.getInt32(0, true);
      const first = PACKET_HEADER_BYTES + view.getUint32(4, true);
      if (first === PACKET_HEADER_BYTES || start + first > end) break;
      offset += first;
      if (id !== events?.id && id !== frames?.id) continue;
      assertBlockFits(first);
      if (id === frames?.id) {
        const packet = decompress(
          await reader.read(start + PACKET_HEADER_BYTES, first - PACKET_HEADER_BYTES),
        );
        yield { ...frameTiming(packet), readFrame: later(frameIn, start, first), progress: offset / end };
        continue;
      }
      const bytes = await reader.read(start, Math.min(Math.max(first, RUN_BYTES), end - start));
      const length = packetsIn(bytes, frames?.id).at(-1)?.end ?? first;
      offset = start + length;
      yield {
        events: eventsIn(bytes.subarray(0, length)),
        reread: later(eventsIn, start, length),
        progress: offset / end,
      };
    }
    if (offset !== (header.packetsEnd ?? end)) noteCutShort(context);
  }

  return {
    format: `AEDAT 4, ${header.compression.name}`,
    sensor: events?.size,
    hasFrames: frames !== undefined,
    pieces,
  };
}
