import { middleOf } from '../../events/window';
import type { Frame } from '../../imaging/frame';
import { statedExposure } from '../exposures';
import { frameOfArray } from '../image/samples';
import { assertFrameFits } from '../limits';
import { folderOf, nameOf } from '../paths';
import { isNamedLikeFrames, timesAmong } from '../table/frame-stacks';
import type { StoredFrame } from '../table/table-stream';
import { type DatasetInfo, findDataset, type Hdf5File } from './contents';
import type { EventTable } from './event-tables';

/** `paths` are the data sets and groups that the frames come from. */
export interface FoundFrames {
  frames: StoredFrame[];
  paths: string[];
}

const LISTS = { frames: '/images', references: '/sharp_images' };
const ATTRIBUTES_PER_CALL = 500;

/** MATLAB stores its axes in reverse, so a picture is channels × width × height. */
function isMatlabs({ attributes }: DatasetInfo): boolean {
  return 'MATLAB_class' in attributes;
}

async function readFrame(
  file: Hdf5File,
  like: DatasetInfo,
  path: string,
  index: number | undefined,
  isBgr: boolean,
): Promise<Frame> {
  const axes = like.shape.slice(index === undefined ? 0 : 1);
  const [height, width, channels = 1] = isMatlabs(like) ? axes.toReversed() : axes;
  assertFrameFits(width, height);
  const stored = await file.read(path, index === undefined ? [] : [[index, index + 1]]);
  const reversed = (_: number, i: number): number => {
    const pixel = Math.floor(i / channels);
    return stored[((i % channels) * width + (pixel % width)) * height + Math.floor(pixel / width)];
  };
  const layout = { width, height, channels, isBgr: isBgr && !isMatlabs(like) };
  const type = { isFloat: like.isFloat, bytes: like.valueBytes };
  return frameOfArray(isMatlabs(like) ? stored.map(reversed) : stored, layout, type);
}

function membersOf(file: Hdf5File, group: string): { paths: string[]; like?: DatasetInfo } {
  const paths = (file.groups[group] ?? []).map((name) => `${group}/${name}`);
  const like = findDataset(file, paths[0]);
  return { paths, like: like && like.shape.length >= 2 ? like : undefined };
}

/** Monash's layout: a data set a frame, with its time as an attribute. REBlur adds the sharp pictures. */
async function listedFrames(file: Hdf5File): Promise<FoundFrames> {
  const { paths, like } = membersOf(file, LISTS.frames);
  const sharp = membersOf(file, LISTS.references);
  const sharpLike = sharp.paths.length === paths.length ? sharp.like : undefined;
  const frames: StoredFrame[] = [];
  for (let start = 0; like && start < paths.length; start += ATTRIBUTES_PER_CALL) {
    const batch = paths.slice(start, start + ATTRIBUTES_PER_CALL);
    for (const [index, attributes] of (await file.attributesOf(batch)).entries()) {
      const isBgr = !/rgb/i.test(String(attributes.type));
      const exposure = statedExposure(Number(attributes.exposure_start), Number(attributes.exposure_end));
      frames.push({
        time:
          attributes.timestamp === undefined && exposure ? middleOf(exposure) : Number(attributes.timestamp),
        exposure,
        readFrame: () => readFrame(file, like, batch[index], undefined, isBgr),
        readReference:
          sharpLike && (() => readFrame(file, sharpLike, sharp.paths[start + index], undefined, isBgr)),
      });
    }
  }
  const timed = frames.filter(({ time }) => Number.isFinite(time));
  return {
    frames: timed,
    paths: timed.length > 0 ? [LISTS.frames, ...(sharpLike ? [LISTS.references] : [])] : [],
  };
}

/** A stack with its times beside it, as v2e's "frame" and MVSEC's "image_raw". The events' own camera goes first. */
export async function findFrames(file: Hdf5File, events: EventTable): Promise<FoundFrames> {
  const isBeside = ({ path }: DatasetInfo): boolean => folderOf(path) === folderOf(events.path);
  const isOtherCameras = ({ path }: DatasetInfo): boolean =>
    ['/left/', '/right/'].some((side) => events.path.includes(side) && !path.includes(side));
  const stacks = file.datasets
    .filter((each) => each.shape.length >= 3 && isNamedLikeFrames(each.path) && !isOtherCameras(each))
    .sort((a, b) => Number(isBeside(b)) - Number(isBeside(a)));
  for (const stack of stacks) {
    const vectors = file.datasets
      .filter((each) => folderOf(each.path) === folderOf(stack.path) && !events.datasets.includes(each))
      .filter(
        ({ path, shape }) =>
          path === `${stack.path}_ts` || shape.reduce((a, b) => a * b, 1) === stack.shape[0],
      );
    const list = timesAmong(vectors.map(({ path }) => ({ path, name: nameOf(path) })));
    if (!list) continue;
    const times = (await file.read(list.path)).subarray(0, stack.shape[0]);
    const frames = Array.from(times, (time, index) => ({
      time,
      readFrame: () => readFrame(file, stack, stack.path, index, true),
    }));
    return { frames, paths: [stack.path] };
  }
  return listedFrames(file);
}

/** The data sets, and groups of them, that have the shape of pictures and were not read. */
export function unreadPictures({ datasets }: Hdf5File, { paths }: FoundFrames): string[] {
  const names = datasets
    .filter(({ shape }) => shape.filter((length) => length > 8).length >= 2)
    .map(({ path }) => (/\d{3}$/.test(path) && folderOf(path)) || path);
  return [...new Set(names)].filter((name) => !paths.some((path) => `${name}/`.startsWith(`${path}/`)));
}
