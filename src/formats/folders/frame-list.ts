import { middleOf, type TimeRange } from '../../events/window';
import { statedExposure } from '../exposures';
import { folderOf, nameOf, stemOf } from '../paths';
import type { ExposureSource, SeePair } from '../recording';
import type { Report } from '../report';
import { textOf } from '../source-file';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { decideSpans, parseTimeList } from './time-list';

/** A folder's frames and what goes with each. */
export interface FrameList {
  files: Entry[];
  /** In microseconds, where a list or the names give them. */
  times?: number[];
  exposures?: { source: ExposureSource; list: (TimeRange | undefined)[] };
  references?: Entry[];
  prompts?: number[];
  see?: SeePair;
}

const TIME_LISTS = /^(images|(image_|frame_)?time(s|stamps))\.(txt|csv)$/i;
/** Unix time in microseconds, as SEE-600K names its frames, or in nanoseconds. */
const EPOCH_NAME = /^(\d{16})(\d{3})?(_|$)/;
/** SEE-600K: the time, the readout's start and end, and the exposure's. */
const SEE_NAME = /^\d{16}_\d+_\d+_(\d{16})_(\d{16})$/;
const SECONDS_NAME = /^\d+\.\d{4,}$/;

export function timeInName(path: string): number | undefined {
  const stem = stemOf(path);
  if (SECONDS_NAME.test(stem)) return Math.round(Number(stem) * 1e6);
  const match = EPOCH_NAME.exec(stem);
  return match ? Number(match[1]) : undefined;
}

function exposureInName(path: string): TimeRange | undefined {
  const match = SEE_NAME.exec(stemOf(path));
  return match ? statedExposure(Number(match[1]), Number(match[2])) : undefined;
}

async function listedTimes(list: Entry, files: Entry[], report: Report): Promise<FrameList | undefined> {
  const rows = parseTimeList(await textOf(list));
  const byName = new Map(rows.map(({ name }, row) => [name, row]));
  const isInOrder = rows.length === files.length && rows.every(({ name }) => name === '');
  const timed = files.flatMap((file, index) => {
    const row = isInOrder ? index : byName.get(nameOf(file.path).toLowerCase());
    return row === undefined ? [] : [{ file, row }];
  });
  if (timed.length === 0) {
    report.note(`${list.path} matches none of the frames, and was not used.`);
    return undefined;
  }
  if (timed.length < rows.length)
    report.note(`${list.path} names ${rows.length - timed.length} frames that are missing.`);
  if (timed.length < files.length)
    report.note(`${files.length - timed.length} frames are not in ${list.path}, and were left out.`);
  const { spans, areExposures } = decideSpans(rows, report);
  timed.sort((a, b) => middleOf(spans[a.row]) - middleOf(spans[b.row]));
  return {
    files: timed.map(({ file }) => file),
    times: timed.map(({ row }) => Math.round(middleOf(spans[row]))),
    exposures: areExposures ? { source: 'list', list: timed.map(({ row }) => spans[row]) } : undefined,
  };
}

export async function listFrames(drop: Drop, folder: string, report: Report): Promise<FrameList> {
  const files = drop.files(folder, 'image');
  const list = drop.named(folder, TIME_LISTS) ?? drop.named(folderOf(folder), TIME_LISTS);
  const listed = list && (await listedTimes(list, files, report));
  if (listed) return listed;
  const times = files.flatMap(({ path }) => timeInName(path) ?? []);
  if (times.length < files.length) return { files };
  const named = files.map(({ path }) => exposureInName(path));
  return { files, times, exposures: named.some(Boolean) ? { source: 'names', list: named } : undefined };
}

export function pickFrames(list: FrameList, indices: number[]): FrameList {
  const { files, times, exposures } = list;
  return {
    files: indices.map((index) => files[index]),
    times: times && indices.map((index) => times[index]),
    exposures: exposures && { ...exposures, list: indices.map((index) => exposures.list[index]) },
  };
}
