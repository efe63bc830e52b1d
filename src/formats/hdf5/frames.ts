import type { Frame } from '../../imaging/frame';
import { frameOfSamples } from '../image/samples';
import { assertFrameFits } from '../limits';
import { folderOf } from '../paths';
import { type DatasetInfo, findDataset, type Hdf5File } from './contents';

/** Times are in the unit of the file's events. */
export interface StoredFrame {
  time: number;
  read: () => Promise<Frame>;
}

/** v2e's and MVSEC's names. Each has its times beside it, under its name and "_ts". */
const STACKS = ['frame', 'image_raw'];
const ATTRIBUTES_PER_CALL = 500;

async function readFrame(
  file: Hdf5File,
  like: DatasetInfo,
  path: string,
  index: number | undefined,
  isBgr: boolean,
): Promise<Frame> {
  const [height, width, channels = 1] = like.shape.slice(index === undefined ? 0 : 1);
  assertFrameFits(width, height);
  const samples = await file.read(path, index === undefined ? [] : [[index, index + 1]]);
  const floatWhite = samples.some((value) => value > 2) ? 255 : 1;
  const white = like.isFloat ? floatWhite : like.valueBytes === 2 ? 65_535 : 255;
  return frameOfSamples(samples, { width, height, channels, white, isBgr });
}

/** Monash's layout: a data set a frame, with its time as an attribute. */
async function listedFrames(file: Hdf5File): Promise<StoredFrame[]> {
  const paths = (file.groups['/images'] ?? []).map((name) => `/images/${name}`);
  const like = findDataset(file, paths[0]);
  if (!like || like.shape.length < 2) return [];
  const frames: StoredFrame[] = [];
  for (let start = 0; start < paths.length; start += ATTRIBUTES_PER_CALL) {
    const batch = paths.slice(start, start + ATTRIBUTES_PER_CALL);
    for (const [index, { timestamp, type }] of (await file.attributesOf(batch)).entries()) {
      frames.push({
        time: Number(timestamp),
        read: () => readFrame(file, like, batch[index], undefined, !/rgb/i.test(String(type))),
      });
    }
  }
  return frames.filter(({ time }) => Number.isFinite(time));
}

export async function findFrames(file: Hdf5File, eventsPath: string): Promise<StoredFrame[]> {
  for (const name of STACKS) {
    const stack = findDataset(file, `${folderOf(eventsPath)}/${name}`);
    if (!stack || stack.shape.length < 3 || !findDataset(file, `${stack.path}_ts`)) continue;
    const times = (await file.read(`${stack.path}_ts`)).subarray(0, stack.shape[0]);
    return Array.from(times, (time, index) => ({
      time,
      read: () => readFrame(file, stack, stack.path, index, true),
    }));
  }
  return listedFrames(file);
}
