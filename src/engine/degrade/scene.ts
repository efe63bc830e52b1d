import type { Degradation } from '../../contract/degradation';
import { cachedFrames } from '../../formats/frame-cache';
import { NOMINAL_INTERVAL_US, noSuchFrame, type Recording } from '../../formats/recording';
import { describeSize, type Frame, type Size, sameSize } from '../../imaging/frame';
import { type Offset, scaleSize } from '../../imaging/resample';
import { meanAlongPath } from '../../imaging/shutter';
import { fitFrame } from '../working-size';
import { type FrameSpan, meanOfTrack } from './shutter';

/** Simulating more pixels than 1080p has takes too long to be of use. */
const MOST_PIXELS = 1920 * 1080;
const STILL_FRAMES = 24;

/** What a moving camera looks at. */
export interface CleanScene {
  size: Size;
  times: readonly number[];
  /** The first and last frame interval that have events; interval i starts at frame i. */
  intervals: [number, number];
  timeOf(frame: number): number;
  offsetOf(frame: number): Offset;
  read(frame: number): Promise<Frame>;
  /** What a shutter sees that is open over these frames. */
  mean(span: FrameSpan): Promise<Frame>;
  name(frame: number): string;
  note?: string;
}

/** A figure of eight from the origin: it loops and never rests. Whole pixels keep references exact. */
function cameraOffset(frame: number, speed: number): Offset {
  const turn = (2 * Math.PI) / STILL_FRAMES;
  const reach = speed / (turn * Math.SQRT2);
  return {
    x: Math.round(reach * Math.sin(frame * turn)),
    y: Math.round((reach / 2) * Math.sin(2 * frame * turn)),
  };
}

export async function cleanScene(
  base: Recording,
  { motion, shutter, still = 0 }: Degradation,
): Promise<CleanScene> {
  const { frames } = base;
  const isClip = base.isSequence && frames.count > 1;
  const first = isClip ? 0 : still;
  if (first >= frames.count) throw noSuchFrame(first, frames.count);
  const original = await frames.read(first);
  const size = scaleSize(original, Math.min(1, Math.sqrt(MOST_PIXELS / original.width / original.height)));
  const fitted = cachedFrames({
    count: frames.count,
    name: (index) => frames.name(index),
    async read(index) {
      const frame = await frames.read(index);
      if (!sameSize(frame, original)) {
        throw new Error(`${frames.name(index)}: its size differs from the clip's first frame.`);
      }
      return fitFrame(frame, size);
    },
  });
  const note = sameSize(original, size)
    ? undefined
    : `Reduced from ${describeSize(original)} to ${describeSize(size)} for the simulator.`;
  if (isClip) {
    const times = [...base.times];
    return {
      size,
      note,
      times,
      intervals: [0, times.length - 2],
      timeOf: (frame) => times[frame],
      offsetOf: () => ({ x: 0, y: 0 }),
      read: (frame) => fitted.read(frame),
      mean: (span) => meanOfTrack(fitted, span),
      name: (frame) => frames.name(frame),
    };
  }
  // The camera moves before the first frame and after the last, so every window and exposure is whole.
  const lead = Math.max((shutter - 1) / 2, 1);
  const timeOf = (frame: number): number => (frame + lead) * NOMINAL_INTERVAL_US;
  return {
    size,
    note,
    times: Array.from({ length: STILL_FRAMES }, (_, frame) => timeOf(frame)),
    intervals: [-lead, STILL_FRAMES - 2 + lead],
    timeOf,
    offsetOf: (frame) => cameraOffset(frame, motion),
    read: () => fitted.read(still),
    mean: async ([from, to]) =>
      meanAlongPath(
        await fitted.read(still),
        Array.from({ length: to - from + 1 }, (_, step) => cameraOffset(from + step, motion)),
      ),
    name: () => frames.name(still),
  };
}
