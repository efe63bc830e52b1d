import { viewOf } from '../bytes/view';

const GREY_RGB_AND_RGBA = [0, 2, 6];

/** Whether it is whole, of 8 bits, and has nothing that a browser would apply. That decodes it several times faster. */
export function isPlainPng(bytes: Uint8Array): boolean {
  const view = viewOf(bytes);
  const [depth, colourType] = bytes.subarray(24);
  if (depth !== 8 || !GREY_RGB_AND_RGBA.includes(colourType)) return false;
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    const chunk = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    if (chunk === 'IEND') return true;
    if (['tRNS', 'eXIf', 'acTL'].includes(chunk)) return false;
  }
  return false;
}
