import type { Frame, Size } from '../imaging/frame';
import type { Events } from './events';

/** Orange and sky blue stay apart under every common colour-vision deficiency. */
export const ON_COLOUR = [255, 170, 40] as const;
export const OFF_COLOUR = [70, 165, 255] as const;
/** A pixel's strength by its net count of events; more look like the last. */
const STRENGTHS = [0, 0.45, 0.68, 0.86, 1];

/** RGBA for the net counts from -STRONGEST to STRONGEST. */
export const STRONGEST = STRENGTHS.length - 1;
export const POLARITY_PALETTE = new Uint32Array(
  Uint8Array.from(
    Array.from({ length: 2 * STRONGEST + 1 }, (_, index) => {
      const net = index - STRONGEST;
      const colour = net > 0 ? ON_COLOUR : OFF_COLOUR;
      return [...colour.map((value) => Math.round(value * STRENGTHS[Math.abs(net)])), 255];
    }).flat(),
  ).buffer,
);

/** Each pixel's number of ON events, and of OFF events times `offWeight`. */
export function sumEvents(
  { x, y, p }: Events,
  size: Size,
  offWeight: 1 | -1,
  sums = new Float32Array(size.width * size.height),
): Float32Array<ArrayBuffer> {
  const { width, height } = size;
  sums.fill(0);
  // No branch on the polarity, which no processor can predict.
  const rise = 1 - offWeight;
  for (let i = 0; i < p.length; i++) {
    if (x[i] < width && y[i] < height) sums[y[i] * width + x[i]] += offWeight + p[i] * rise;
  }
  return sums;
}

/** Net polarities, on black. `memory` may be the sums' own. */
export function drawNet(
  sums: Float32Array,
  { width, height }: Size,
  memory = new ArrayBuffer(sums.byteLength),
): Frame {
  const pixels = new Uint32Array(memory, 0, sums.length);
  for (let i = 0; i < sums.length; i++) {
    pixels[i] = POLARITY_PALETTE[Math.min(Math.max((sums[i] + STRONGEST + 0.5) | 0, 0), 2 * STRONGEST)];
  }
  return { width, height, rgba: new Uint8Array(memory, 0, pixels.byteLength) };
}

/** The same for whole numbers within ±511, in their own memory. Without the clamps it is up to three times as fast. */
export function drawWholeNet(nets: Int32Array<ArrayBuffer>, { width, height }: Size): Frame {
  const colours = Int32Array.from(
    { length: 1024 },
    (_, index) => POLARITY_PALETTE[Math.min(Math.max(index - 512, -STRONGEST), STRONGEST) + STRONGEST],
  );
  for (let i = 0; i < nets.length; i++) nets[i] = colours[(nets[i] + 512) & 1023];
  return { width, height, rgba: new Uint8Array(nets.buffer, 0, nets.byteLength) };
}
