import { folderOf, nameOf, stemOf } from '../paths';
import type { SeePair } from '../recording';
import type { Report } from '../report';
import { textOf } from '../source-file';
import type { TimeUnit } from '../table/names';
import { MICROSECONDS, UNIT_LABELS } from '../table/time-unit';
import { LINE_BREAK } from '../text/dialect';
import { numberOf } from '../text/fields';
import type { Entry } from './classify';
import type { Drop } from './drop';

/** A folder's frames and what goes with each. */
export interface FrameList {
  files: Entry[];
  /** In microseconds, where a list or the names give them. */
  times?: number[];
  references?: Entry[];
  prompts?: number[];
  see?: SeePair;
}

const TIME_LISTS = /^(images|(image_|frame_)?time(s|stamps))\.(txt|csv)$/i;
/** Unix time in microseconds, as SEE-600K names its frames, or in nanoseconds. */
const EPOCH_NAME = /^(\d{16})(\d{3})?(_|$)/;

const SECONDS_NAME = /^\d+\.\d{4,}$/;

export function timeInName(path: string): number | undefined {
  const stem = stemOf(path);
  if (SECONDS_NAME.test(stem)) return Math.round(Number(stem) * 1e6);
  const match = EPOCH_NAME.exec(stem);
  return match ? Number(match[1]) : undefined;
}

/** Lines of "time path", as RPG has them; or of "time", or "index time". */
async function readTimeList(list: Entry): Promise<{ time: number; name: string }[]> {
  return (await textOf(list)).split(LINE_BREAK).flatMap((line) => {
    const [, first, rest = ''] = /^\s*(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)(?:[\s,;]+(.*?))?\s*$/i.exec(line) ?? [];
    if (!first) return [];
    if (Number.isFinite(numberOf(rest))) return [{ time: numberOf(rest), name: '' }];
    return [{ time: numberOf(first), name: nameOf(rest.replaceAll('\\', '/')).toLowerCase() }];
  });
}

/** Frames are taken to lie between about a millisecond and two seconds apart. */
function unitOfFrameTimes(times: number[]): TimeUnit {
  const step = (times[times.length - 1] - times[0]) / (times.length - 1);
  if (!(step >= 2)) return 's';
  return step < 500 ? 'ms' : step < 2e6 ? 'us' : 'ns';
}

async function listedTimes(list: Entry, files: Entry[], report: Report): Promise<FrameList | undefined> {
  const rows = await readTimeList(list);
  const byName = new Map(rows.map(({ name, time }) => [name, time]));
  const isInOrder = rows.length === files.length && rows.every(({ name }) => name === '');
  const timed = files.flatMap((file, index) => {
    const time = isInOrder ? rows[index].time : byName.get(nameOf(file.path).toLowerCase());
    return time === undefined ? [] : [{ file, time }];
  });
  if (timed.length === 0) {
    report.note(`${list.path} matches none of the frames, and was not used.`);
    return undefined;
  }
  if (timed.length < rows.length)
    report.note(`${list.path} names ${rows.length - timed.length} frames that are missing.`);
  if (timed.length < files.length)
    report.note(`${files.length - timed.length} frames are not in ${list.path}, and were left out.`);
  const inferred = unitOfFrameTimes(rows.map(({ time }) => time).sort((a, b) => a - b));
  const unit = report.decide({
    id: 'frameTimeUnit',
    label: 'Frame time unit',
    options: UNIT_LABELS,
    inferred,
  });
  timed.sort((a, b) => a.time - b.time);
  return {
    files: timed.map(({ file }) => file),
    times: timed.map(({ time }) => Math.round(time * MICROSECONDS[unit])),
  };
}

export async function listFrames(drop: Drop, folder: string, report: Report): Promise<FrameList> {
  const files = drop.files(folder, 'image');
  const list = drop.named(folder, TIME_LISTS) ?? drop.named(folderOf(folder), TIME_LISTS);
  const listed = list && (await listedTimes(list, files, report));
  if (listed) return listed;
  const times = files.flatMap(({ path }) => timeInName(path) ?? []);
  return { files, times: times.length === files.length ? times : undefined };
}

export function pickFrames(list: FrameList, indices: number[]): FrameList {
  const { files, times } = list;
  return {
    files: indices.map((index) => files[index]),
    times: times && indices.map((index) => times[index]),
  };
}
