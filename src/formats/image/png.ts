import { convertIndexedToRgb, decode } from 'fast-png';
import type { Frame } from '../../imaging/frame';
import { frameOfSamples } from './samples';

/** Grey of 1, 2 or 4 bits is a palette of evenly spaced levels. */
function greyPalette(depth: number): number[][] {
  return Array.from({ length: 2 ** depth }, (_, level) =>
    Array<number>(3).fill((level * 255) / (2 ** depth - 1)),
  );
}

/** For what a browser would spoil: it drops all but 8 bits, and may blacken a transparent colour. */
export function decodePng(bytes: Uint8Array): Frame {
  const png = decode(bytes, { checkCrc: true });
  const { width, height, channels, depth } = png;
  // In a full-colour PNG a palette is only a suggestion.
  const palette = channels > 1 ? undefined : (png.palette ?? (depth < 8 ? greyPalette(depth) : undefined));
  if (!palette) return frameOfSamples(png.data, { width, height, channels, white: 2 ** depth - 1 });
  const rgb = convertIndexedToRgb({ ...png, palette: palette.map((colour) => colour.slice(0, 3)) });
  return frameOfSamples(rgb, { width, height, channels: 3, white: 255 });
}
