/** Motion blur: a frame as the mean of what the camera saw while its shutter was open. */
import { blankFrame, type Frame, mirror, type Size } from './frame';
import type { Offset } from './resample';

/** As many as the event simulator takes between two frames. */
const POSES_PER_INTERVAL = 8;

/** The first and last of up to `frames` frames about one. Near an end both sides shrink, so it stays the middle. */
export function shutterSpan(
  frame: number,
  frames: number,
  [first, last]: [number, number],
): [number, number] {
  const reach = Math.min(Math.floor((frames - 1) / 2), frame - first, last - frame);
  return [frame - reach, frame + reach];
}

function rounded(sums: Float32Array, total: number, size: Size): Frame {
  const frame = blankFrame(size);
  for (let i = 0; i < sums.length; i++) frame.rgba[i] = sums[i] / total + 0.5;
  return frame;
}

/** Of frames of one size. */
export function meanOfFrames(frames: Frame[]): Frame {
  const sums = new Float32Array(frames[0].rgba.length);
  for (const { rgba } of frames) for (let i = 0; i < sums.length; i++) sums[i] += rgba[i];
  return rounded(sums, frames.length, frames[0]);
}

/** The time that a camera on this path spends at each whole offset. A pose between them is shared among four. */
function dwellTimes(path: Offset[]): Map<string, Offset & { time: number }> {
  const dwells = new Map<string, Offset & { time: number }>();
  const add = (x: number, y: number, time: number): void => {
    if (time > 0) dwells.set(`${x},${y}`, { x, y, time: time + (dwells.get(`${x},${y}`)?.time ?? 0) });
  };
  for (const [index, from] of path.slice(0, Math.max(path.length - 1, 1)).entries()) {
    const to = path[index + 1] ?? from;
    for (let pose = 0.5; pose < POSES_PER_INTERVAL; pose++) {
      const x = from.x + ((to.x - from.x) * pose) / POSES_PER_INTERVAL;
      const y = from.y + ((to.y - from.y) * pose) / POSES_PER_INTERVAL;
      const [left, top] = [Math.floor(x), Math.floor(y)];
      for (const column of [left, left + 1])
        for (const row of [top, top + 1])
          add(column, row, (1 - Math.abs(x - column)) * (1 - Math.abs(y - row)));
    }
  }
  return dwells;
}

/** A still, from a camera that moves straight from each offset to the next, as the event simulator's does. */
export function meanAlongPath(still: Frame, path: Offset[]): Frame {
  const { width, height, rgba } = still;
  const sums = new Float32Array(rgba.length);
  let total = 0;
  for (const { x: across, y: down, time } of dwellTimes(path).values()) {
    const columns = Int32Array.from({ length: width }, (_, x) => 4 * mirror(x + across, width));
    for (let y = 0, to = 0; y < height; y++) {
      const row = 4 * width * mirror(y + down, height);
      for (let x = 0; x < width; x++)
        for (let from = row + columns[x], end = to + 4; to < end; ) sums[to++] += time * rgba[from++];
    }
    total += time;
  }
  return rounded(sums, total, still);
}
