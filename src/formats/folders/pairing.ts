import { type TimeRange, type WindowKind, windowFrames } from '../../events/window';
import { extensionOf, groupBy, nameOf, numberOf, stemOf } from '../paths';
import type { Report } from '../report';
import type { Entry } from './classify';

/** How event files go with frames. */
export type Pairing =
  /** Each frame has files of its own. */
  | { by: 'frame'; files: Entry[]; own: Entry[][]; ofFrame(frame: number, window: WindowKind): Entry[] }
  /** SEE-600K: each file's name gives the time that it covers. */
  | { by: 'range'; files: Entry[]; ranges: TimeRange[] }
  /** The files are one stream, on the frames' clock or with the frames spread over it. */
  | { by: 'time' | 'spread'; files: Entry[] };

export interface FramesToPair {
  paths: string[];
  isTimed: boolean;
}

const RANGE_NAME = /^(\d+)_(\d+)$/;
const WHOLE_STREAM = /^(\w*light_event|events?)$/;

/** By the whole stem; failing that "event37" goes with "000037", and "cup1" and "cup2" with "cup". */
function filesByName(paths: string[], files: Entry[]): Entry[][] {
  const stems = new Set(paths.map(stemOf));
  const byStem = groupBy(files, ({ path }) => {
    const stem = stemOf(path);
    return stems.has(stem) ? stem : stem.replace(/[_-]?events?$|^events?[_-]?|(?<=\D)\d+$/, '');
  });
  const own = paths.map((path) => byStem.get(stemOf(path)) ?? []);
  if (own.some((list) => list.length > 0)) return own;
  const byNumber = groupBy(files, ({ path }) => numberOf(path));
  byNumber.delete(undefined);
  return files.length > 1 ? paths.map((path) => byNumber.get(numberOf(path)) ?? []) : own;
}

function byFrame(own: Entry[][], isSde: boolean): Pairing {
  const ofFrame = (frame: number, window: WindowKind): Entry[] => {
    const [first, end] = isSde ? windowFrames(frame, window) : [frame, frame + 1];
    return own.slice(Math.max(first, 0), end).flat();
  };
  return { by: 'frame', files: own.flat(), own, ofFrame };
}

function rangesInNames(files: Entry[]): Pairing | undefined {
  const named = files.filter(({ path }) => RANGE_NAME.test(stemOf(path)));
  const ranges = named
    .map(({ path }) => stemOf(path).split('_').map(Number))
    .map(([from, to]) => ({ from, to }));
  return named.length > 0 && ranges.every(({ from, to }) => from < to)
    ? { by: 'range', files: named, ranges }
    : undefined;
}

/** SDE keeps its per-frame npz files in low/, and its models read two of them a frame. */
function isSde(files: Entry[]): boolean {
  return files.every(({ path }) => /(^|\/)(low|normal)\/[^/]+$/i.test(path) && extensionOf(path) === 'npz');
}

export function decidePairing(
  { paths, isTimed }: FramesToPair,
  files: Entry[],
  report: Report,
): Pairing | undefined {
  const own = filesByName(paths, files);
  const parts = files.length > 1 ? files.filter(({ path }) => !WHOLE_STREAM.test(stemOf(path))) : files;
  const isLone = paths.length === 1;
  const ranged = isTimed ? rangesInNames(files) : undefined;
  const candidates: Record<string, [string, Pairing] | undefined | false> = {
    ranges: ranged && ['By the times in the names', ranged],
    all: isLone && ['All events to the one frame', byFrame([files], false)],
    names: own.some((list) => list.length > 0) && ['By name', byFrame(own, isSde(files))],
    order: parts.length > 1 && [
      'In order',
      byFrame(
        paths.map((_, i) => parts.slice(i, i + 1)),
        isSde(files),
      ),
    ],
    time: isTimed && ['By time', { by: 'time', files }],
    spread: !isLone && ['Frames spread evenly over the events', { by: 'spread', files }],
  };
  const fitsInOrder = Math.abs(parts.length - paths.length) <= 1;
  const likeliest = ['ranges', 'all', 'names', ...(fitsInOrder ? ['order'] : []), 'time'].find(
    (id) => candidates[id],
  );
  const ask = `The ${paths.length} frames have no times, and no names in common with ${nameOf(files[0].path)}. How do the events pair with them?`;
  const labels = Object.entries(candidates).flatMap(([id, candidate]) =>
    candidate ? [[id, candidate[0]] as const] : [],
  );
  const options = { ...Object.fromEntries(labels), none: 'Ignore the events' };
  const chosen =
    candidates[
      report.decide<string>({ id: 'pairing', label: 'Pairing', options, inferred: likeliest ?? { ask } })
    ];
  if (!chosen) return undefined;
  const pairing = chosen[1];
  const used = new Set(pairing.files);
  const unused = files.filter((file) => !used.has(file));
  if (unused.length > 0) {
    const others = unused.length > 1 ? ` and ${unused.length - 1} more event files belong` : ' belongs';
    report.note(`${unused[0].path}${others} to no frame, and went unused.`);
  }
  const bare = pairing.by === 'frame' ? pairing.own.filter((list) => list.length === 0).length : 0;
  if (bare > 0) report.note(`${bare} of the ${paths.length} frames have no event file.`);
  return pairing;
}
