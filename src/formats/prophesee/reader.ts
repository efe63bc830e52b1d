import { allocateEvents, type Events } from '../../events/events';
import type { Size } from '../../imaging/frame';
import { recordsOf } from '../bytes/view';
import { type Clock, UNSET_CLOCK, unwrap } from '../records/clock';
import { type RecordDecoder, recordPieces } from '../records/record-stream';
import { readTextHeader } from '../records/text-header';
import { readBytes } from '../source-file';
import type { ReadContext, Stream } from '../streams/stream';
import { EVT2, EVT21, EVT21_LEGACY } from './evt2';
import { EVT3 } from './evt3';
import { hasLegacyOrder, systemOf } from './systems';

const SENSORS_BY_PLUGIN: [RegExp, Size][] = [
  [/^% plugin_name .*gen3/m, { width: 640, height: 480 }],
  [/^% plugin_name .*(gen4|imx636)/m, { width: 1280, height: 720 }],
  [/^% plugin_name .*genx320/m, { width: 320, height: 320 }],
];
const DAT_CAMERA_EVENTS = [0, 12];
const DAT_RECORD_BYTES = 8;
const DAT_LAYOUTS = { '1': { xBits: 9, yBits: 8 }, '2': { xBits: 14, yBits: 14 } };
type DatLayout = (typeof DAT_LAYOUTS)['1'];
const DAT_SAMPLE_BYTES = 2 ** 16;

function readHeader(blob: Blob): Promise<string> {
  return readTextHeader(blob, '% ', /^% end\s*$/);
}

function sensorOf(header: string): Size | undefined {
  const geometry = /^% geometry (\d+)x(\d+)/m.exec(header);
  const width = Number(geometry?.[1] ?? /[; ]width[= ](\d+)/i.exec(header)?.[1]);
  const height = Number(geometry?.[2] ?? /[; ]height[= ](\d+)/i.exec(header)?.[1]);
  return width > 0 && height > 0
    ? { width, height }
    : (SENSORS_BY_PLUGIN.find(([plugin]) => plugin.test(header))?.[1] ?? systemOf(header)?.sensor);
}

export async function readRaw(blob: Blob, context: ReadContext): Promise<Stream> {
  const header = await readHeader(blob);
  const encoding =
    (/^% format (\w+)/m.exec(header) ?? /^% evt ([\d.]+)/m.exec(header))?.[1] ??
    context.report.decide<string>({
      id: 'encoding',
      label: 'Encoding',
      options: { EVT2: 'EVT 2.0', EVT21: 'EVT 2.1', EVT3: 'EVT 3.0' },
      inferred: systemOf(header)?.encoding ?? {
        ask: `The header of ${context.path} names no encoding, and no camera that Evlux knows. Which is it?`,
      },
    });
  const stream = <State extends object>(version: string, decoder: RecordDecoder<State>): Stream => ({
    format: `Prophesee RAW, EVT ${version}`,
    sensor: sensorOf(header),
    pieces: () => recordPieces(blob, header.length, decoder, context),
  });
  if (/^(EVT2|2\.0)$/i.test(encoding)) return stream('2.0', EVT2);
  if (/^(EVT21|2\.1)$/i.test(encoding)) return stream('2.1', hasLegacyOrder(header) ? EVT21_LEGACY : EVT21);
  if (/^(EVT3|3\.0)$/i.test(encoding)) return stream('3.0', EVT3);
  throw new Error(
    `its encoding is ${encoding}, and only EVT 2.0, 2.1 and 3.0 are read. Convert it with metavision_file_to_dat`,
  );
}

function decodeDat(records: DataView, clock: Clock, { xBits, yBits }: DatLayout): Events {
  const events = allocateEvents(records.byteLength / DAT_RECORD_BYTES);
  const { t, x, y, p } = events;
  for (let i = 0, at = 0; i < t.length; i++, at += DAT_RECORD_BYTES) {
    const address = records.getUint32(at + 4, true);
    t[i] = unwrap(clock, records.getUint32(at, true), 2 ** 32);
    x[i] = address & ((1 << xBits) - 1);
    y[i] = (address >> xBits) & ((1 << yBits) - 1);
    p[i] = (address >> (xBits + yBits)) & 1;
  }
  return events;
}

/** Without a version line, the addresses tell: those of version 2 have their polarity in bit 28. */
async function datLayout(blob: Blob, header: string, { report }: ReadContext): Promise<DatLayout> {
  const stated = /^% Version (\d+)/im.exec(header)?.[1];
  if (stated) return DAT_LAYOUTS[Number(stated) < 2 ? 1 : 2];
  const start = header.length + 2;
  const sample = recordsOf(await readBytes(blob, start, start + DAT_SAMPLE_BYTES));
  let bits = 0;
  for (let at = 0; at + DAT_RECORD_BYTES <= sample.byteLength; at += DAT_RECORD_BYTES)
    bits |= sample.getUint32(at + 4, true);
  const options = { '1': 'Version 1', '2': 'Version 2' };
  return DAT_LAYOUTS[
    report.decide({ id: 'datVersion', label: 'DAT', options, inferred: bits >>> 20 ? '2' : '1' })
  ];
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
  const layout = await datLayout(blob, header, context);
  const decode = (records: DataView, clock: Clock): Events => decodeDat(records, clock, layout);
  const decoder = { recordBytes, initialState: UNSET_CLOCK, decode };
  return {
    format: 'Prophesee DAT',
    count: Math.floor((blob.size - start) / recordBytes),
    sensor: sensorOf(header),
    pieces: () => recordPieces(blob, start, decoder, context),
  };
}
