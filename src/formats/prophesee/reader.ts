import { allocateEvents, type Events } from '../../events/events';
import type { Size } from '../../imaging/frame';
import { type Clock, UNSET_CLOCK, unwrap } from '../records/clock';
import { type RecordDecoder, recordPieces } from '../records/record-stream';
import { readTextHeader } from '../records/text-header';
import { readBytes } from '../source-file';
import type { ReadContext, Stream } from '../streams/stream';
import { EVT2, EVT21, EVT21_LEGACY } from './evt2';
import { EVT3 } from './evt3';

const SENSORS_BY_PLUGIN: [RegExp, Size][] = [
  [/^% plugin_name .*gen3/m, { width: 640, height: 480 }],
  [/^% plugin_name .*(gen4|imx636)/m, { width: 1280, height: 720 }],
  [/^% plugin_name .*genx320/m, { width: 320, height: 320 }],
];
const DAT_CAMERA_EVENTS = [0, 12];
const DAT_RECORD_BYTES = 8;

function readHeader(blob: Blob): Promise<string> {
  return readTextHeader(blob, '% ', /^% end\s*$/);
}

function sensorOf(header: string): Size | undefined {
  const geometry = /^% geometry (\d+)x(\d+)/m.exec(header);
  const width = Number(geometry?.[1] ?? /[; ]width[= ](\d+)/i.exec(header)?.[1]);
  const height = Number(geometry?.[2] ?? /[; ]height[= ](\d+)/i.exec(header)?.[1]);
  return width > 0 && height > 0
    ? { width, height }
    : SENSORS_BY_PLUGIN.find(([plugin]) => plugin.test(header))?.[1];
}

export async function readRaw(blob: Blob, context: ReadContext): Promise<Stream> {
  const header = await readHeader(blob);
  const encoding = (/^% format (\w+)/m.exec(header) ?? /^% evt ([\d.]+)/m.exec(header))?.[1] ?? 'unstated';
  const stream = <State extends object>(version: string, decoder: RecordDecoder<State>): Stream => ({
    format: `Prophesee RAW, EVT ${version}`,
    sensor: sensorOf(header),
    pieces: () => recordPieces(blob, header.length, decoder, context),
  });
  if (/^(EVT2|2\.0)$/i.test(encoding)) return stream('2.0', EVT2);
  if (/^(EVT21|2\.1)$/i.test(encoding))
    return stream('2.1', /endianness[= ]legacy/.test(header) ? EVT21_LEGACY : EVT21);
  if (/^(EVT3|3\.0)$/i.test(encoding)) return stream('3.0', EVT3);
  throw new Error(
    `its encoding is ${encoding}, and only EVT 2.0, 2.1 and 3.0 are read. Convert it with metavision_file_to_dat`,
  );
}

function decodeDat(records: DataView, clock: Clock): Events {
  const events = allocateEvents(records.byteLength / DAT_RECORD_BYTES);
  const { t, x, y, p } = events;
  for (let i = 0, at = 0; i < t.length; i++, at += DAT_RECORD_BYTES) {
    const address = records.getUint32(at + 4, true);
    t[i] = unwrap(clock, records.getUint32(at, true), 2 ** 32);
    x[i] = address & 0x3fff;
    y[i] = (address >> 14) & 0x3fff;
    p[i] = (address >> 28) & 1;
  }
  return events;
}

export async function readDat(blob: Blob, context: ReadContext): Promise<Stream> {
  const header = await readHeader(blob);
  const start = header.length + 2;
  const [type, recordBytes] = await readBytes(blob, header.length, start);
  if (!DAT_CAMERA_EVENTS.includes(type) || recordBytes !== DAT_RECORD_BYTES) {
    throw new Error(
      'it is a Prophesee file, but names no EVT encoding and holds no DAT camera events. Open the _cd.dat or _td.dat file',
    );
  }
  const decoder = { recordBytes, initialState: UNSET_CLOCK, decode: decodeDat };
  return {
    format: 'Prophesee DAT',
    sensor: sensorOf(header),
    pieces: () => recordPieces(blob, start, decoder, context),
  };
}
