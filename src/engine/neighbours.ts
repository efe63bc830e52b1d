/** The one way of reading what lies on either side of a frame. */
import { isCancellation, messageOf, type Task } from '../contract/task';
import type { Recording } from '../formats/recording';
import type { Frame } from '../imaging/frame';
import type { Span } from '../models/reach';
import { hasNeighbours, waitForPosition } from './timeline';

export interface Neighbours<T> {
  /** In order of time, the frame's own included. Undefined past the ends, beside a still, and where reading failed. */
  found: (T | undefined)[];
  /** The position of the first of those. */
  first: number;
  /** Why the first that failed did. A damaged neighbour does not cost a frame its output. */
  problem?: string;
}

/** Reads in order, which is how a video decodes fastest. */
export async function readNeighbours<T>(
  recording: Recording,
  position: number,
  { before, after }: Span,
  read: (frame: number) => Promise<T>,
  task: Task,
): Promise<Neighbours<T>> {
  await waitForPosition(recording, position, after, task);
  const neighbours: Neighbours<T> = { found: [], first: position - before };
  for (let frame = neighbours.first; frame <= position + after; frame++) {
    const exists =
      frame === position || (hasNeighbours(recording) && frame >= 0 && frame < recording.frames.count);
    try {
      neighbours.found.push(exists ? await read(frame) : undefined);
    } catch (error) {
      if (isCancellation(error)) throw error;
      neighbours.found.push(undefined);
      neighbours.problem ??= messageOf(error);
    }
  }
  return neighbours;
}

export function readFrames(
  recording: Recording,
  position: number,
  span: Span,
  task: Task,
): Promise<Neighbours<Frame>> {
  return readNeighbours(recording, position, span, (frame) => recording.frames.read(frame), task);
}
