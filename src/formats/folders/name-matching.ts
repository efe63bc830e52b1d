import { groupBy } from '../../contract/group-by';
import { stemOf } from '../paths';
import type { Entry } from './classify';

/** What the names of one series share. */
export function patternOf(path: string): string {
  return stemOf(path).replace(/\d+/g, '#');
}

/** For each name, its numbers that are not the same in all the names: 7 in "frame_007_cam0". */
function varyingNumbers(paths: string[]): string[] {
  const numbers = paths.map((path) => (stemOf(path).match(/\d+/g) ?? []).map(Number));
  const varies = (numbers[0] ?? []).map((first, place) => numbers.some((each) => each[place] !== first));
  return numbers.map((each) => each.filter((_, place) => varies[place]).join());
}

/** Each frame's event files. By the whole stem; or "cup1" and "cup2" go with "cup"; or by number. */
export function filesByName(paths: string[], files: Entry[]): Entry[][] {
  const stems = new Set(paths.map(stemOf));
  const byStem = groupBy(files, ({ path }) => {
    const stem = stemOf(path);
    return stems.has(stem) ? stem : stem.replace(/[_-]?events?$|^events?[_-]?|(?<=\D)\d+$/, '');
  });
  const own = paths.map((path) => byStem.get(stemOf(path)) ?? []);
  if (own.some((list) => list.length > 0)) return own;
  const series = longestSeries(files);
  const byNumber = new Map(
    varyingNumbers(series.map(({ path }) => path)).map((number, index) => [number, [series[index]]]),
  );
  byNumber.delete('');
  const numbered = varyingNumbers(paths).map((number) => byNumber.get(number) ?? []);
  // Numbers that meet only here and there do so by chance.
  const matches = numbered.filter((list) => list.length > 0).length;
  return 2 * matches > Math.min(paths.length, series.length) ? numbered : own;
}

export function seriesOf(files: Entry[]): Entry[][] {
  return [...groupBy(files, ({ path }) => patternOf(path)).values()];
}

export function longestSeries(files: Entry[]): Entry[] {
  return seriesOf(files).reduce((longest, series) => (series.length > longest.length ? series : longest), []);
}
