import { encode } from 'fast-png';
import { type Frame, rgbOf } from '../../imaging/frame';

/** PNG text is Latin-1, so anything beyond ASCII is escaped as JSON allows. */
function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** RGB with no colour profile, in 16 bits for a deep frame. `description` says how the picture was made. */
export function encodePng(frame: Frame, description?: object): Uint8Array<ArrayBuffer> {
  const { width, height, deep } = frame;
  const data = deep ? Uint16Array.from(deep, (value) => Math.round(value * 65_535)) : rgbOf(frame);
  const text = description && { Description: asciiJson(description) };
  return Uint8Array.from(encode({ width, height, data, channels: 3, depth: deep ? 16 : 8, text }));
}
