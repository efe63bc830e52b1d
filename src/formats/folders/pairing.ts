import { groupBy } from '../../contract/group-by';
import type { TimeRange } from '../../events/window';
import { extensionOf, nameOf, stemOf } from '../paths';
import type { Report } from '../report';
import type { Entry } from './classify';
import { filesByName, longestSeries, seriesOf } from './name-matching';

/** How event files go with frames. */
export type Pairing =
  /** Each frame has files of its own. SDE's models read the previous frame's too. */
  | { by: 'frame'; files: Entry[]; own: Entry[][]; isSde: boolean; isTimed: boolean }
  /** SEE-600K: each file's name gives the time that it covers. */
  | { by: 'range'; files: Entry[]; ranges: TimeRange[] }
  /** The files are one stream, on the frames' clock or with the frames spread over it. */
  | { by: 'time' | 'spread'; files: Entry[] };

export interface FramesToPair {
  /** Empty for a video, whose frames have no names. */
  paths: string[];
  isTimed: boolean;
}

interface Way {
  label: string;
  pair: () => Pairing;
}

const RANGE_NAME = /^(\d+)_(\d+)$/;
const SDE_FILE = /(^|\/)(low|normal)\/[^/]+\.npz$/i;

/** Files that differ only in their extension hold the same events, so only one kind is read. */
function withoutCopies(files: Entry[], report: Report): Entry[] {
  const copies = [...groupBy(files, ({ path }) => stemOf(path)).values()]
    .filter((group) => group.length > 1)
    .flat();
  if (copies.length === 0) return files;
  const options = Object.fromEntries(
    copies.map(({ path }) => [extensionOf(path), `The .${extensionOf(path)} files`]),
  );
  const kept = report.decide({
    id: 'copies',
    label: 'Of two alike',
    options,
    inferred: extensionOf(copies[0].path),
  });
  const dropped = new Set(copies.filter(({ path }) => extensionOf(path) !== kept));
  return files.filter((file) => !dropped.has(file));
}

/** Numbered parts make one stream; files of other names, such as left and right, do not. */
function oneStream(files: Entry[], report: Report): Entry[] {
  const streams = new Map(seriesOf(files).map((series) => [nameOf(series[0].path), series]));
  if (streams.size === 1) return files;
  const names = [...streams.keys()];
  const ask = `There are several event streams beside the frames: ${names.slice(0, 8).join(', ')}. Which goes with them?`;
  const options = Object.fromEntries(names.map((name) => [name, name]));
  return (
    streams.get(report.decide({ id: 'stream', label: 'Event stream', options, inferred: { ask } })) ?? files
  );
}

/** The ways that these files could pair, likeliest first. The unsure ones are never taken unasked. */
function waysToPair(
  { paths, isTimed }: FramesToPair,
  files: Entry[],
  report: Report,
): { sure: Map<string, Way>; unsure: Map<string, Way> } {
  const sure = new Map<string, Way>();
  const unsure = new Map<string, Way>();
  const isSde = files.every(({ path }) => SDE_FILE.test(path));
  const byFrame = (label: string, own: Entry[][]): Way => ({
    label,
    pair: () => ({ by: 'frame', files: own.flat(), own, isSde, isTimed }),
  });
  const ranged = files.filter(({ path }) => RANGE_NAME.test(stemOf(path)));
  const ranges = ranged
    .map(({ path }) => stemOf(path).split('_').map(Number))
    .map(([from, to]) => ({ from, to }));
  if (isTimed && paths.length > 0 && ranges.length > 0 && ranges.every(({ from, to }) => from < to)) {
    sure.set('ranges', {
      label: 'By the times in the names',
      pair: () => ({ by: 'range', files: ranged, ranges }),
    });
  }
  if (paths.length === 1) sure.set('all', byFrame('All events to the one frame', [files]));
  const own = filesByName(paths, files);
  if (own.some((list) => list.length > 0)) sure.set('names', byFrame('By name', own));
  const series = longestSeries(files);
  if (series.length > 1 && paths.length > 1) {
    const fits = Math.abs(series.length - paths.length) <= 1 && (isSde || !isTimed);
    (fits ? sure : unsure).set(
      'order',
      byFrame(
        'In order',
        paths.map((_, index) => series.slice(index, index + 1)),
      ),
    );
  }
  if (isTimed)
    sure.set('time', { label: 'By time', pair: () => ({ by: 'time', files: oneStream(files, report) }) });
  if (paths.length !== 1) {
    unsure.set('spread', {
      label: 'Frames spread evenly over the events',
      pair: () => ({ by: 'spread', files: oneStream(files, report) }),
    });
  }
  return { sure, unsure };
}

function noteLeftovers(pairing: Pairing, files: Entry[], report: Report): void {
  const used = new Set(pairing.files);
  const unused = files.filter((file) => !used.has(file));
  if (unused.length > 0) {
    const others = unused.length > 1 ? ` and ${unused.length - 1} more event files belong` : ' belongs';
    report.note(`${unused[0].path}${others} to no frame, and went unused.`);
  }
  if (pairing.by !== 'frame') return;
  const bare = pairing.own.filter((list) => list.length === 0).length;
  if (bare > 0)
    report.note(`${bare} of the ${pairing.own.length} frames ${bare === 1 ? 'has' : 'have'} no event file.`);
}

export function decidePairing(frames: FramesToPair, found: Entry[], report: Report): Pairing | undefined {
  const files = withoutCopies(found, report);
  const { sure, unsure } = waysToPair(frames, files, report);
  const ways = new Map([...sure, ...unsure]);
  const options = {
    ...Object.fromEntries([...ways].map(([id, { label }]) => [id, label])),
    none: 'Ignore the events',
  };
  const ask = `The ${frames.paths.length} frames have no times, and no names in common with ${nameOf(files[0].path)}. How do the events pair with them?`;
  const inferred = [...sure.keys()].at(0) ?? { ask };
  const pairing = ways
    .get(report.decide<string>({ id: 'pairing', label: 'Pairing', options, inferred }))
    ?.pair();
  if (pairing) noteLeftovers(pairing, files, report);
  return pairing;
}
