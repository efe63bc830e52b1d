import type { Task } from '../../contract/task';
import { type Frame, sameSize } from '../../imaging/frame';
import { reduce } from '../../imaging/resample';
import { FileError } from '../errors';
import type { FrameTrack } from '../recording';
import { patternOf } from './name-matching';

const THUMBNAIL = { width: 24, height: 18 };
const PAIRS_COMPARED = 5;
const ALIKE_SHARE = 0.6;

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function thumbnail(frame: Frame): number[] {
  // Dark frames are told apart by fractions of a level, so the last halving is done unrounded.
  const { width, height } = THUMBNAIL;
  const { rgba } = reduce(frame, { width: 2 * width, height: 2 * height });
  const cells = Array<number>(width * height).fill(0);
  for (let i = 0; i < rgba.length / 4; i++) {
    const cell = Math.floor(i / (4 * width)) * width + ((i % (2 * width)) >> 1);
    cells[cell] += (rgba[4 * i] + rgba[4 * i + 1] + rgba[4 * i + 2]) / 12;
  }
  return cells;
}

function deviation(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

function correlation(a: number[], b: number[]): number {
  const covariance = mean(a.map((value, i) => value * b[i])) - mean(a) * mean(b);
  return covariance / (deviation(a) * deviation(b) + 1e-6);
}

function edgesOf(cells: number[]): number[] {
  const { width } = THUMBNAIL;
  return cells.flatMap((value, i) =>
    i % width === 0 || i < width ? [] : [value - cells[i - 1], value - cells[i - width]],
  );
}

/** The same exposure, and either a background that stays or a picture that moves as a whole. */
export function areNeighbours(first: Frame, second: Frame): boolean {
  if (!sameSize(first, second)) return false;
  const a = thumbnail(first);
  const b = thumbnail(second);
  if (Math.abs(Math.log((mean(a) + 2) / (mean(b) + 2))) > 0.2) return false;
  const tolerance = 0.1 * Math.min(deviation(a), deviation(b));
  const unchanged = mean(a.map((value, i) => Number(Math.abs(value - b[i]) <= tolerance)));
  return unchanged >= 0.6 || (correlation(a, b) > 0.6 && correlation(edgesOf(a), edgesOf(b)) > 0.3);
}

/** Under any tone curve, and at any size. */
export function showSameScene(first: Frame, second: Frame): boolean {
  const [a, b] = [first, second].map((frame) => thumbnail(frame).map((level) => Math.log(level + 2)));
  return correlation(a, b) > 0.6 && correlation(edgesOf(a), edgesOf(b)) > 0.6;
}

/** A damaged frame shows nothing here, and is reported when it is reached. */
function frameOrNone(frames: FrameTrack, index: number): Promise<Frame | undefined> {
  return frames
    .read(index)
    .catch((error: unknown) => (error instanceof FileError ? undefined : Promise.reject(error)));
}

/** Frames of one recording differ only by a number in their names, and resemble their neighbours. */
export async function looksLikeSequence(frames: FrameTrack, task: Task): Promise<boolean> {
  const patterns = new Set(Array.from({ length: frames.count }, (_, i) => patternOf(frames.name(i))));
  if (frames.count < 2 || patterns.size > 1) return false;
  const pairs = Math.min(PAIRS_COMPARED, frames.count - 1);
  let [compared, unlike] = [pairs, 0];
  for (let pair = 0; pair < pairs; pair++) {
    await task.step('Comparing frames', pair / pairs);
    const index = Math.floor((pair * (frames.count - 1)) / pairs);
    const [first, second] = [await frameOrNone(frames, index), await frameOrNone(frames, index + 1)];
    if (!first || !second) compared--;
    else if (!areNeighbours(first, second)) unlike++;
    if (unlike > (1 - ALIKE_SHARE) * compared + 1e-9) return false;
  }
  return true;
}
