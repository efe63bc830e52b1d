/** PNG files, in two steps, so that the command can leave the compression between them to another thread. */
import { zlibSync } from 'fflate';
import { type Frame, rgbOf } from '../../imaging/frame';
import { crc32 } from '../bytes/crc32';
import { latin1 } from '../bytes/text';

type Bytes = Uint8Array<ArrayBuffer>;

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10];
const RGB = 2;
const FILTER_UP = 2;
const METRES_PER_INCH = 0.0254;

/** PNG text is Latin-1, so anything beyond ASCII is escaped as JSON allows. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function samplesOf(frame: Frame): Uint8Array {
  if (!frame.deep) return rgbOf(frame);
  const samples = new DataView(new ArrayBuffer(2 * frame.deep.length));
  for (const [index, value] of frame.deep.entries()) samples.setUint16(2 * index, Math.round(value * 65_535));
  return new Uint8Array(samples.buffer);
}

/** What a PNG compresses: each row as its difference from the one above. */
export function pngRows(frame: Frame): Bytes {
  const samples = samplesOf(frame);
  const length = samples.length / frame.height;
  const rows = new Uint8Array(samples.length + frame.height);
  rows.set(samples.subarray(0, length), 1);
  for (let y = 1; y < frame.height; y++) {
    rows[y * (length + 1)] = FILTER_UP;
    for (let i = y * length; i < (y + 1) * length; i++) rows[i + y + 1] = samples[i] - samples[i - length];
  }
  return rows;
}

const bigEndian = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

/** `compressed` is `pngRows` under zlib. */
export function pngOf(
  { width, height, deep }: Frame,
  compressed: Uint8Array,
  description?: object,
  dpi?: number,
): Bytes {
  const text = new TextEncoder();
  const perMetre = bigEndian(Math.round((dpi ?? 0) / METRES_PER_INCH));
  const chunks = Object.entries<ArrayLike<number>>({
    IHDR: [...bigEndian(width), ...bigEndian(height), deep ? 16 : 8, RGB, 0, 0, 0],
    ...(description && { tEXt: text.encode(`Description\0${asciiJson(description)}`) }),
    ...(dpi && { pHYs: [...perMetre, ...perMetre, 1] }),
    IDAT: compressed,
    IEND: [],
  });
  const file = new Uint8Array(chunks.reduce((size, [, data]) => size + 12 + data.length, SIGNATURE.length));
  file.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [type, data] of chunks) {
    const end = at + 8 + data.length;
    file.set([...bigEndian(data.length), ...text.encode(type)], at);
    file.set(data, at + 8);
    file.set(bigEndian(crc32(file.subarray(at + 4, end))), end);
    at = end + 4;
  }
  return file;
}

/** RGB with no colour profile, in 16 bits for a deep frame. `description` says how the picture was made. */
export function encodePng(frame: Frame, description?: object, dpi?: number): Bytes {
  return pngOf(frame, zlibSync(pngRows(frame), { level: 3 }), description, dpi);
}

/** The `run` in the description of a file that begins with these bytes. */
export function runOfPng(head: ArrayBuffer): string | undefined {
  return /^\x89PNG.{33}tEXtDescription\0[ -~]*"run":"(\w+)"\}/s.exec(latin1(new Uint8Array(head)))?.[1];
}
