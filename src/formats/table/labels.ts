/** Boxes and tracks have a time, an x and a y too. */
import { roleOf, wordsOf } from './names';
import { isUnsignedMinusOne } from './polarity';

export const LABELS =
  'it holds labels, not events: none of its columns is a polarity. If one is, name it "p"';

const LABEL_WORD = /^(labels?|ids?|cls|object|obj|name|score|conf|frame|index|idx|unnamed)$/;

/** The places of the columns that could be a polarity under another name. Undefined unless t, x and y alone are named. */
export function spareColumns(names: string[]): number[] | undefined {
  const roles = names.map(roleOf);
  if (roles.includes('p') || !['t', 'x', 'y'].every((role) => roles.includes(role))) return undefined;
  return [...names.keys()].filter((column) => {
    const words = wordsOf(names[column]);
    return !roles[column] && words.length > 0 && !words.some((word) => LABEL_WORD.test(word));
  });
}

export function areLabelNames(names: string[]): boolean {
  const words = names.flatMap(wordsOf);
  const has = (word: RegExp): boolean => words.some((each) => word.test(each));
  const isBox =
    (has(/^(w|width)$/) && has(/^(h|height)$/)) || has(/^(class|category|track|confidence|b?box|[xy]min)$/);
  const isTrack = has(LABEL_WORD) && spareColumns(names)?.length === 0;
  return isTrack || (isBox && !names.some((name) => roleOf(name) === 'p'));
}

/** Unnamed columns of a time, a corner, a width and a height. None of the last four could be a polarity. */
export function areBoxes(columns: (number[] | Float64Array)[]): boolean {
  const [times, ...box] = columns.slice(0, 5);
  return (
    box.length === 4 &&
    times.every((time, row) => time >= times[row >> 1]) &&
    box.every((values) => values.some((value) => value > 2 && !isUnsignedMinusOne(value))) &&
    box.slice(2).every((sizes) => sizes.every((size) => size >= 0))
  );
}
