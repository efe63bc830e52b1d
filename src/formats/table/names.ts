import { groupBy } from '../../contract/group-by';
import type { ColumnOrder } from './table';

export type TimeUnit = 's' | 'ms' | 'us' | 'ns';

const ROLE_WORDS: Record<keyof ColumnOrder, RegExp> = {
  t: /^(t|ts|time|times|timestamps?|stamp|secs?)$/,
  x: /^(x|xs|col|cols|column)$/,
  y: /^(y|ys|row|rows)$/,
  p: /^(p|ps|pol|pols|polarity|polarities|on)$/,
};
const UNIT_WORDS: [TimeUnit, RegExp][] = [
  ['s', /^(s|secs?|seconds?)$/],
  ['ms', /^(ms|msecs?|milliseconds?)$/],
  ['us', /^([uµμ]s|usecs?|microseconds?)$/],
  ['ns', /^(ns|nsecs?|nanosec(onds?)?)$/],
];

/** "Time (µs)", "t_us" and "timeUs" all give "time" or "t", and a unit. */
export function wordsOf(name: string): string[] {
  return (
    name
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? []
  );
}

export function roleOf(name: string): string | undefined {
  const words = wordsOf(name);
  return Object.entries(ROLE_WORDS).find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

export function namedOrder(names: string[]): ColumnOrder | undefined {
  const roles = names.map(roleOf);
  // "row" and "column" may be an export's own numbering, so a plain x or y goes first.
  const find = (role: string): number => {
    const plain = names.findIndex((name) => name.trim().toLowerCase() === role);
    return plain >= 0 ? plain : roles.indexOf(role);
  };
  const order = { t: find('t'), x: find('x'), y: find('y'), p: find('p') };
  return Object.values(order).includes(-1) ? undefined : order;
}

export function namedUnit(name: string): TimeUnit | undefined {
  const words = wordsOf(name);
  return UNIT_WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
}

/** The "nsecs" beside a time in "secs". */
export function nanosecondColumn(names: string[], { t }: ColumnOrder): number | undefined {
  const isPart = (name: string, word: RegExp): boolean => wordsOf(name).some((each) => word.test(each));
  const column = names.findIndex((name) => isPart(name, /^(nsecs?|nanosec)$/));
  return column >= 0 && isPart(names[t] ?? '', /^secs?$/) ? column : undefined;
}

/** What tells one recording's columns from another's: "left" in "left_t", and "2" in "x2". */
function qualifierOf(name: string): string {
  const words = wordsOf(name).filter((word) => !roleOf(word) && !namedUnit(word) && !/^xys?$/.test(word));
  return [...words, ...(name.match(/\d+/g) ?? [])].join(' ');
}

/** One recording's columns, alike in name if they can be. `variable` is the array that a column is part of. */
export function firstRecording<T extends { name?: string; variable?: string }>(
  columns: T[],
): T[] | undefined {
  const alike = groupBy(columns, ({ name, variable }) => qualifierOf(variable ?? name ?? ''));
  for (const set of [alike.get('') ?? [], ...alike.values(), columns]) {
    const names = set.map(({ name }) => name ?? '');
    const order = namedOrder(names);
    const places = order && [...Object.values(order), nanosecondColumn(names, order)];
    if (places) return places.flatMap((place) => (place === undefined ? [] : [set[place]]));
  }
  return undefined;
}
