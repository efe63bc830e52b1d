/**
 * LLVE-SEG's synthetic events (Liu et al., 2023). Between two frames, each block's motion is found and the
 * pair is up-sampled along it, by one step for each pixel moved. A colour that changes by the threshold in
 * a step fires one event, which is shared between the two nearest of five time bins.
 *
 * Every decision is made on integers, so that this, gpu/colour-events.ts and the trainer fire alike.
 */
import type { Frame, Region, Size } from '../imaging/frame';

export const COLOUR = { FRAMES: 5, CHANNELS: 30, BLOCK: 8, FIRST_REACH: 4 } as const;
const { FRAMES, CHANNELS, BLOCK, FIRST_REACH } = COLOUR;

/** Five frames of one size around the restored one. Those that do not exist are undefined. */
export interface FrameWindow {
  frames: (Frame | undefined)[];
  size: Size;
  /** In 8-bit levels. */
  threshold: number;
}

interface Motion {
  down: number;
  across: number;
}

function within(place: number, length: number): number {
  return place < 0 ? 0 : place < length ? place : length - 1;
}

function greysOf({ rgba }: Frame): Int16Array {
  const greys = new Int16Array(rgba.length / 4);
  for (let i = 0; i < greys.length; i++) greys[i] = rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2];
  return greys;
}

/** A three-step search. Noise always matches a little better somewhere, so a small gain counts as rest. */
function motionOf(before: Int16Array, after: Int16Array, { width, height }: Size, block: Region): Motion {
  const mismatch = (down: number, across: number): number => {
    let total = 0;
    for (let y = block.top; y < block.top + block.height; y++) {
      const row = within(y + down, height) * width;
      for (let x = block.left; x < block.left + block.width; x++) {
        total += Math.abs(before[y * width + x] - after[row + within(x + across, width)]);
      }
    }
    return total;
  };
  const still = mismatch(0, 0);
  let best = { down: 0, across: 0, cost: still };
  for (let reach = FIRST_REACH; reach >= 1; reach /= 2) {
    const centre = best;
    for (let down = centre.down - reach; down <= centre.down + reach; down += reach) {
      for (let across = centre.across - reach; across <= centre.across + reach; across += reach) {
        const cost = mismatch(down, across);
        if (cost < best.cost) best = { down, across, cost };
      }
    }
  }
  return 4 * best.cost < 3 * still ? best : { down: 0, across: 0 };
}

/** `length` × step / steps, with halves rounded away from zero. */
function partOf(length: number, step: number, steps: number): number {
  return Math.sign(length) * Math.floor((2 * Math.abs(length) * step + steps) / (2 * steps));
}

function fire(
  grid: Float32Array,
  [before, after]: Frame[],
  block: Region,
  { down, across }: Motion,
  { interval, threshold }: { interval: number; threshold: number },
): void {
  const { width, height } = before;
  const area = width * height;
  const steps = Math.max(Math.abs(down), Math.abs(across), 1);
  const levels = new Int32Array(3 * BLOCK * BLOCK);
  for (let step = 0; step <= steps; step++) {
    const late = (step - 0.5) / steps;
    const [back, left] = [partOf(down, step, steps), partOf(across, step, steps)];
    for (let y = block.top, slot = 0; y < block.top + block.height; y++) {
      for (let x = block.left; x < block.left + block.width; x++) {
        const old = 4 * (within(y - back, height) * width + within(x - left, width));
        const next = 4 * (within(y - back + down, height) * width + within(x - left + across, width));
        for (let colour = 0; colour < 3; colour++, slot++) {
          const reached = (steps - step) * before.rgba[old + colour] + step * after.rgba[next + colour];
          const change = reached - levels[slot];
          levels[slot] = reached;
          if (step === 0 || Math.abs(change) < threshold * steps) continue;
          const cell = ((change > 0 ? 0 : CHANNELS / 2) + colour * FRAMES + interval) * area + y * width + x;
          grid[cell] += 1 - late;
          grid[cell + area] += late;
        }
      }
    }
  }
}

/** Counts of events, as polarity (ON first), colour, time bin, row, column. */
export function colourGrid({ frames, size, threshold }: FrameWindow): Float32Array<ArrayBuffer> {
  const grid = new Float32Array(CHANNELS * size.width * size.height);
  const greys = frames.map((frame) => frame && greysOf(frame));
  for (let interval = 0; interval < FRAMES - 1; interval++) {
    const pair = frames.slice(interval, interval + 2).filter((frame) => frame !== undefined);
    const [before, after] = greys.slice(interval);
    if (!before || !after) continue;
    for (let top = 0; top < size.height; top += BLOCK) {
      for (let left = 0; left < size.width; left += BLOCK) {
        const width = Math.min(BLOCK, size.width - left);
        const block = { left, top, width, height: Math.min(BLOCK, size.height - top) };
        fire(grid, pair, block, motionOf(before, after, size, block), { interval, threshold });
      }
    }
  }
  return grid;
}

/** Each pixel's sum over a colour grid, with the OFF half weighted by `offWeight`. */
export function sumColours(grid: Float32Array, offWeight: 1 | -1): Float32Array<ArrayBuffer> {
  const sums = new Float32Array(grid.length / CHANNELS);
  for (let channel = 0, cell = 0; channel < CHANNELS; channel++) {
    const weight = channel < CHANNELS / 2 ? 1 : offWeight;
    for (let i = 0; i < sums.length; i++, cell++) sums[i] += weight * grid[cell];
  }
  return sums.map(Math.round);
}
