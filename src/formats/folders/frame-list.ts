import { folderOf, nameOf, stemOf } from '../paths';
import type { Report } from '../report';
import { textOf } from '../source-file';
import { MICROSECONDS } from '../table/time-unit';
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
}

const TIME_LISTS = /^(images|(image_|frame_)?time(s|stamps))\.(txt|csv)$/i;
/** Unix time in microseconds, as SEE-600K names its frames, or in nanoseconds. */
const EPOCH_NAME = /^(\d{16})(\d{3})?(_|$)/;

export function timeInName(path: string): number | undefined {
  const match = EPOCH_NAME.exec(stemOf(path));
  return match ? Number(match[1]) : undefined;
}

/** RPG's "seconds path" lines, or one time a line. */
async function listedTimes(list: Entry, files: Entry[], report: Report): Promise<FrameList | undefined> {
  const rows = (await textOf(list)).split(LINE_BREAK).flatMap((line) => {
    const [, number = '', rest] = /^\s*(\d+(?:[.,]\d+)?(?:e[+-]?\d+)?)(?:[\s,;]+(.*))?$/i.exec(line) ?? [];
    return number
      ? [{ time: numberOf(number), name: nameOf((rest ?? '').trim().replaceAll('\\', '/')).toLowerCase() }]
      : [];
  });
  const byName = new Map(rows.map(({ name, time }) => [name, time]));
  const timeOf = ({ path }: Entry): number | undefined => byName.get(nameOf(path).toLowerCase());
  let timed = files.flatMap((file) =>
    timeOf(file) === undefined ? [] : [{ file, time: timeOf(file) ?? 0 }],
  );
  if (timed.length === 0 && rows.length === files.length && rows.every(({ name }) => name === '')) {
    timed = files.map((file, index) => ({ file, time: rows[index].time }));
  }
  if (timed.length === 0) {
    report.note(`${list.path} matches none of the frames, and was not used.`);
    return undefined;
  }
  if (timed.length < rows.length)
    report.note(`${list.path} names ${rows.length - timed.length} frames that are missing.`);
  if (timed.length < files.length)
    report.note(`${files.length - timed.length} frames are not in ${list.path}, and were left out.`);
  const areWhole = rows.every(({ time }) => Number.isInteger(time)) && rows.some(({ time }) => time > 1000);
  const unit = report.decide({
    id: 'frameTimeUnit',
    label: 'Frame time unit',
    options: { s: 'Seconds', ms: 'Milliseconds', us: 'Microseconds', ns: 'Nanoseconds' },
    inferred: areWhole ? (rows[0].time > 1e17 ? 'ns' : 'us') : 's',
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
