/** An image file without its colour tags and transparency. WebKit applies the tags even when told not to. */
import { crc32 } from '../bytes/crc32';
import { latin1 } from '../bytes/text';
import { take, viewOf } from '../bytes/view';

type Bytes = Uint8Array<ArrayBuffer>;

const PNG_SIGNATURE_BYTES = 8;
const PALETTE_TYPE = 3;
const JPEG = { profile: 0xe2, scan: 0xda, fill: 0xff };
const RIFF_HEADER_BYTES = 12;
const BMP = {
  pixels: 10,
  headerSize: 14,
  depth: 28,
  compression: 30,
  alphaMask: 66,
  colourSpace: 70,
  sRgb: 0x73524742,
};

/** Checked here, since some decoders give the part of a damaged picture that they could read. */
export function untaggedPng(bytes: Bytes): Blob {
  const view = viewOf(bytes);
  const kept = ['IHDR', 'IDAT', 'IEND', ...(bytes[25] === PALETTE_TYPE ? ['PLTE'] : [])];
  const parts = [bytes.subarray(0, PNG_SIGNATURE_BYTES)];
  for (let at = PNG_SIGNATURE_BYTES, name = ''; name !== 'IEND'; ) {
    const end = at + 12 + view.getUint32(at);
    name = latin1(take(bytes, at + 4, 4));
    if (kept.includes(name)) {
      if (view.getUint32(end - 4) !== crc32(bytes.subarray(at + 4, end - 4)))
        throw new Error(`The checksum of ${name} is wrong`);
      parts.push(bytes.subarray(at, end));
    }
    at = end;
  }
  return new Blob(parts);
}

export function untaggedJpeg(bytes: Bytes): Blob {
  const view = viewOf(bytes);
  const parts = [bytes.subarray(0, 2)];
  let at = 2;
  while (bytes[at] === JPEG.fill && bytes[at + 1] !== JPEG.scan) {
    const end = bytes[at + 1] === JPEG.fill ? at + 1 : at + 2 + view.getUint16(at + 2);
    if (bytes[at + 1] !== JPEG.profile) parts.push(bytes.subarray(at, end));
    at = end;
  }
  return new Blob([...parts, bytes.subarray(at)]);
}

/** Undefined for an animation. A lossless picture has its alpha within it. */
export function untaggedWebp(bytes: Bytes): { blob: Blob; hasAlpha: boolean } | undefined {
  const view = viewOf(bytes);
  for (let at = RIFF_HEADER_BYTES; ; ) {
    const name = latin1(take(bytes, at, 4));
    const length = take(bytes, at, 8 + view.getUint32(at + 4, true)).length;
    const padding = length % 2;
    if (name === 'ANIM') return undefined;
    if (name === 'VP8 ' || name === 'VP8L') {
      const picture = [bytes.subarray(at, at + length), new Uint8Array(padding)];
      const blob = new Blob(['RIFF', Uint32Array.of(4 + length + padding), 'WEBP', ...picture]);
      return { blob, hasAlpha: name === 'VP8L' && (view.getUint8(at + 12) & 16) !== 0 };
    }
    at += length + padding;
  }
}

export function untaggedBmp(bytes: Bytes): Blob {
  const view = viewOf(bytes);
  const headerEnd = BMP.headerSize + view.getUint32(BMP.headerSize, true);
  if (headerEnd > BMP.alphaMask) take(bytes, BMP.alphaMask, 4).fill(0);
  const isPlain32 = view.getUint16(BMP.depth, true) === 32 && view.getUint32(BMP.compression, true) === 0;
  // WebKit takes the spare byte of each pixel for alpha.
  if (isPlain32)
    for (let at = view.getUint32(BMP.pixels, true) + 3; at < bytes.length; at += 4) bytes[at] = 255;
  if (headerEnd > BMP.colourSpace) view.setUint32(BMP.colourSpace, BMP.sRgb, true);
  return new Blob([bytes]);
}
