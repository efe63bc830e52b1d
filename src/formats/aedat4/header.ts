import type { Size } from '../../imaging/frame';
import { decodeLz4Frame } from '../bytes/lz4';
import { utf8 } from '../bytes/text';
import { viewOf } from '../bytes/view';
import { decodeZstd } from '../bytes/zstd';
import { readBytes } from '../source-file';
import { Table } from './flatbuffer';

const SIGNATURE_BYTES = 14;
const LARGEST_HEADER = 2 ** 24;
const COMPRESSIONS = [
  { name: 'uncompressed', decompress: (bytes: Uint8Array) => bytes },
  { name: 'LZ4', decompress: decodeLz4Frame },
  { name: 'LZ4', decompress: decodeLz4Frame },
  { name: 'Zstd', decompress: decodeZstd },
  { name: 'Zstd', decompress: decodeZstd },
];

export interface StreamInfo {
  id: number;
  type: string;
  name: string;
  size?: Size;
}

export interface Header {
  compression: (typeof COMPRESSIONS)[number];
  streams: StreamInfo[];
  packetsStart: number;
  /** Where the data table starts, if the recording was closed properly. */
  packetsEnd?: number;
}

/** Workers have no XML parser, and DV writes this one shape: a node, named by its id, per stream. */
function streamsOf(xml: string): StreamInfo[] {
  return xml.split(/(?=<node\s[^>]*?\bname="\d+")/).flatMap((node) => {
    const attribute = (key: string): string | undefined =>
      new RegExp(`<attr\\s[^>]*?key="${key}"[^>]*>([^<]*)`).exec(node)?.[1].trim();
    const id = /^<node\s[^>]*?\bname="(\d+)"/.exec(node)?.[1];
    const type = attribute('typeIdentifier');
    if (id === undefined || type === undefined) return [];
    const size = { width: Number(attribute('sizeX')), height: Number(attribute('sizeY')) };
    const name = `${attribute('originalModuleName') ?? 'stream'} ${attribute('originalOutputName') ?? id}`;
    return [{ id: Number(id), type, name, size: size.width > 0 && size.height > 0 ? size : undefined }];
  });
}

export async function readHeader(blob: Blob): Promise<Header> {
  const start = SIGNATURE_BYTES + 4;
  const length = viewOf(await readBytes(blob, SIGNATURE_BYTES, start)).getUint32(0, true);
  if (length > LARGEST_HEADER || start + length > blob.size) {
    throw new Error('its AEDAT 4 header is damaged or cut short');
  }
  const table = new Table(await readBytes(blob, start, start + length));
  const compression = COMPRESSIONS[table.int32(0)];
  if (!compression) throw new Error(`it uses an unknown compression, number ${table.int32(0)}`);
  const tableStart = table.int64(1, -1);
  return {
    compression,
    streams: streamsOf(utf8(table.vector(2))),
    packetsStart: start + length,
    packetsEnd: tableStart >= start + length ? tableStart : undefined,
  };
}
