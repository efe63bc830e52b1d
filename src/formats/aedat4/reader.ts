import { BlobReader } from '../bytes/blob-reader';
import { viewOf } from '../bytes/view';
import { assertBlockFits } from '../limits';
import { readers } from '../platform-readers';
import { noteCutShort, type Piece, type ReadContext, type Stream } from '../streams/stream';
import { type Header, readHeader, type StreamInfo } from './header';
import { decodeEvents, decodeFrame, frameTiming } from './packets';

const PACKET_HEADER_BYTES = 8;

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

  function later<T>(decode: (packet: Uint8Array) => T, start: number, length: number): () => Promise<T> {
    return async () => decode(decompress(await readers.readBytes(blob, start, start + length)));
  }

  // The data table is not used: interrupted recordings lack it, and some writers leave it blank.
  async function* pieces(): AsyncIterable<Piece> {
    const reader = new BlobReader(blob);
    let offset = header.packetsStart;
    while (offset + PACKET_HEADER_BYTES <= end) {
      const view = viewOf(await reader.read(offset, PACKET_HEADER_BYTES));
      const id = view.getInt32(0, true);
      const length = view.getUint32(4, true);
      const start = offset + PACKET_HEADER_BYTES;
      if (length === 0 || start + length > end) break;
      offset = start + length;
      if (id !== events?.id && id !== frames?.id) continue;
      assertBlockFits(length);
      const packet = decompress(await reader.read(start, length));
      const progress = offset / end;
      yield id === events?.id
        ? { events: decodeEvents(packet), reread: later(decodeEvents, start, length), progress }
        : { ...frameTiming(packet), readFrame: later(decodeFrame, start, length), progress };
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
