/** Which frame lends its events for the ablation "Another frame's". */
import type { FrameTrack, Recording } from '../formats/recording';
import { type Frame, sameSize } from '../imaging/frame';

/** Shares of the way round the timeline. */
const CANDIDATES = [1 / 2, 1 / 4, 3 / 4];
/** Noise alone makes frames differ, so a nearer frame has to differ clearly more than the farthest. */
const CLEARLY = 2;

function distance(a: Frame, b: Frame): number {
  if (!sameSize(a, b)) return Infinity;
  let sum = 0;
  for (let i = 0; i < a.rgba.length; i++) sum += Math.abs(a.rgba[i] - b.rgba[i]);
  return sum;
}

async function distancesOf(track: FrameTrack, position: number, others: number[]): Promise<number[]> {
  const own = await track.read(position);
  const distances: number[] = [];
  // A frame that cannot be read lends nothing.
  for (const other of others)
    distances.push(
      await track.read(other).then(
        (frame) => distance(own, frame),
        () => -1,
      ),
    );
  return distances;
}

/** The frame half the recording away, unless the camera is back at the same view there, where events lie on the same edges. */
export async function foreignPosition(
  { frames, reference, isSequence }: Recording,
  position: number,
): Promise<number> {
  const { count } = frames;
  const others = CANDIDATES.map((share) => (position + Math.max(Math.floor(share * count), 1)) % count);
  if (!isSequence) return others[0];
  const distances = await distancesOf(reference ?? frames, position, others);
  const most = Math.max(...distances);
  return others[most > CLEARLY * distances[0] ? distances.indexOf(most) : 0];
}
