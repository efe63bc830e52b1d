import { blankFrame, type Frame, type Size } from '../../imaging/frame';
import { assertFrameFits } from '../limits';

export interface SampleLayout extends Size {
  /** 1 or 2 is grey, 3 or 4 colour. Alpha is ignored. */
  channels: number;
  /** The value of white. */
  white: number;
  isBgr?: boolean;
}

/** A frame from interleaved samples. More than 8 bits are kept for the networks. */
export function frameOfSamples(samples: ArrayLike<number>, layout: SampleLayout): Frame {
  const { width, height, channels, white, isBgr } = layout;
  assertFrameFits(width, height);
  if (samples.length < width * height * channels)
    throw new Error('a frame has fewer pixels than its size needs');
  const frame = blankFrame(layout);
  const { rgba } = frame;
  const [red, green, blue] = channels < 3 ? [0, 0, 0] : isBgr ? [2, 1, 0] : [0, 1, 2];
  if (white === 255) {
    for (let from = 0, to = 0; to < rgba.length; from += channels, to += 4) {
      rgba[to] = samples[from + red];
      rgba[to + 1] = samples[from + green];
      rgba[to + 2] = samples[from + blue];
    }
    return frame;
  }
  const deep = new Float32Array(width * height * 3);
  for (const [colour, offset] of [red, green, blue].entries()) {
    for (let i = 0; i < width * height; i++) {
      const sample = samples[i * channels + offset];
      deep[3 * i + colour] = sample > 0 ? Math.min(sample / white, 1) : 0;
      rgba[4 * i + colour] = deep[3 * i + colour] * 255 + 0.5;
    }
  }
  return { ...frame, deep };
}

/** Floats state no white. They run from 0 to 1 with a little to spare, or are whole numbers up to 255. */
export function frameOfFloats(samples: ArrayLike<number>, layout: Omit<SampleLayout, 'white'>): Frame {
  let largest = 0;
  let areWhole = true;
  for (let i = 0; i < samples.length; i++) {
    if (samples[i] > largest) largest = samples[i];
    areWhole &&= Number.isInteger(samples[i]);
  }
  if (largest <= 2) return frameOfSamples(samples, { ...layout, white: 1 });
  // Anything else above 1 is radiance, whose white only its maker knows.
  if (largest < 256 && areWhole)
    return frameOfSamples(Uint8ClampedArray.from(samples), { ...layout, white: 255 });
  throw new Error(`its floating-point values reach ${largest}. Scale them to run from 0 to 1`);
}

/** For an array, whose type is all that tells its white. Wider integers are judged as floats are. */
export function frameOfArray(
  samples: ArrayLike<number>,
  layout: Omit<SampleLayout, 'white'>,
  { isFloat, bytes }: { isFloat: boolean; bytes: number },
): Frame {
  if (isFloat || bytes > 2) return frameOfFloats(samples, layout);
  return frameOfSamples(samples, { ...layout, white: 256 ** bytes - 1 });
}
