import { counted } from '../../contract/counts';
import { middleOf, type TimeRange } from '../../events/window';
import { statedExposure } from '../exposures';
import { stemOf } from '../paths';
import type { ExposureSource, SeePair } from '../recording';
import type { Report } from '../report';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { findTimeList, type Match } from './listed-frames';
import { decideSpans } from './time-list';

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

function listedTimes({ source, list, timed }: Match, files: Entry[], report: Report): FrameList {
  const { rows } = list;
  if (timed.length < rows.length)
    report.note(`${source.path} names ${counted(rows.length - timed.length, 'missing frame')}.`);
  const listed = new Set(timed.map(({ file }) => file));
  const unlisted = files.filter((file) => !listed.has(file));
  if (unlisted.length > 0)
    report.leaveOut(unlisted, `${counted(unlisted.length, 'frame')} that ${source.path} does not list`);
  const { spans, areExposures } = decideSpans(list, source.path, report);
  timed.sort((a, b) => middleOf(spans[a.row]) - middleOf(spans[b.row]));
  return {
    files: timed.map(({ file }) => file),
    times: timed.map(({ row }) => Math.round(middleOf(spans[row]))),
    exposures: areExposures ? { source: 'list', list: timed.map(({ row }) => spans[row]) } : undefined,
  };
}

export async function listFrames(drop: Drop, folder: string, report: Report): Promise<FrameList> {
  const files = drop.files(folder, 'image');
  const { match, unmatched } = await findTimeList(drop, folder);
  if (match) return listedTimes(match, files, report);
  for (const { path } of unmatched) report.note(`${path} matches none of the frames, and was not used.`);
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
