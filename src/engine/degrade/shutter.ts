/** Degrade's shutter: what it does to a recording's frames, exposures and events. */
import type { Task } from '../../contract/task';
import { includingEnd, middleOf, type TimeRange } from '../../events/window';
import type { EventTrack, FrameTrack, Recording } from '../../formats/recording';
import { type Frame, sameSize } from '../../imaging/frame';
import { meanOfFrames, shutterSpan } from '../../imaging/shutter';

/** A first and a last frame. */
export type FrameSpan = [number, number];
type Parts = Omit<Recording, 'name' | 'format'>;

export interface CleanRecording {
  parts: Parts;
  instantOf(frame: number, task: Task): Promise<number>;
  /** What a shutter can be open over, if anything. */
  motion?: { frames: FrameSpan; mean(span: FrameSpan): Promise<Frame> };
}

export async function meanOfTrack(track: FrameTrack, [first, last]: FrameSpan): Promise<Frame> {
  const frames: Frame[] = [];
  for (let index = first; index <= last; index++) {
    const frame = await track.read(index);
    if (!sameSize(frame, frames.at(0) ?? frame))
      throw new Error(`${track.name(index)}: its size differs from the frame before it.`);
    frames.push(frame);
  }
  return meanOfFrames(frames);
}

/** Each frame gets the events of its exposure and no others. One without an exposure keeps its usual window. */
function eventsWithinExposures(
  events: EventTrack,
  exposureOf: (frame: number, task: Task) => Promise<TimeRange>,
): EventTrack {
  const { origin, sensor, contrast } = events;
  return {
    origin,
    sensor,
    contrast,
    clock: 'own',
    between: (range, task) => events.between(range, task),
    async ofFrame(frame, window, task) {
      const exposure = await exposureOf(frame, task);
      if (exposure.to === exposure.from) return events.ofFrame(frame, window, task);
      const { from, to } = includingEnd(exposure);
      const instant = middleOf(exposure);
      return events.between(
        { from: window === 'after' ? instant : from, to: window === 'before' ? instant : to },
        task,
      );
    },
  };
}

/** The shutter is open over `length` frames. At 1, a frame stays as it is and its exposure has no length. */
export function withShutter(clean: CleanRecording, length: number): Parts {
  const { parts, motion } = clean;
  const { frames, events, notes = [] } = parts;
  const spanOf = (frame: number): FrameSpan =>
    motion ? shutterSpan(frame, length, motion.frames) : [frame, frame];
  const of = async (frame: number, task: Task): Promise<TimeRange> => {
    const [first, last] = spanOf(frame);
    return { from: await clean.instantOf(first, task), to: await clean.instantOf(last, task) };
  };
  const exposed: Parts = { ...parts, exposures: { source: 'shutter', of } };
  if (length === 1) return exposed;
  if (!motion || !events) {
    const note =
      'The shutter is left out: it needs a sequence on the clock of its events, or simulated events.';
    return { ...exposed, notes: [...notes, note] };
  }
  const shortened = motion.frames[0] === 0 ? ['Near both ends of the clip the shutter is shorter.'] : [];
  return {
    ...exposed,
    // Their exposures overlap, so a neighbour would tell more than any camera's could.
    framesStandAlone: true,
    frames: {
      count: frames.count,
      name: (frame) => frames.name(frame),
      read: (frame) => motion.mean(spanOf(frame)),
    },
    events: eventsWithinExposures(events, of),
    notes: [...notes, ...shortened],
  };
}
