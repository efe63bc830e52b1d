/** Finds the list that gives a folder's frames their times, and matches its rows to them. */
import { reading } from '../errors';
import { extensionOf, foldersAbove, hasImageName, nameOf, stemOf } from '../paths';
import { textOf } from '../source-file';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { parseTimeList } from './time-list';
import type { TimeList, TimeRow } from './time-table';
import { areOppositeSides, isNamedLikeEvents, isTimeListName, sequenceKey } from './vocabulary';

export interface Match {
  source: Entry;
  list: TimeList;
  timed: { file: Entry; row: number }[];
}

/** Text files of other names are tried too, unless they are so many that each belongs to a frame. */
const MOST_UNNAMED_LISTS = 4;

async function readList(file: Entry, frames: number): Promise<TimeList> {
  if (extensionOf(file.path) !== 'npy') return parseTimeList(await textOf(file), frames);
  const rows = await (await import('../npy/contents')).shortRows(await file.open());
  return { rows: rows.map((numbers) => ({ numbers, name: '' })) };
}

/** The nearest first. Beyond the folder above, a list has to be named or placed like the frames' sequence. */
function listsFor(drop: Drop, folder: string): Entry[] {
  const key = sequenceKey(folder);
  return [folder, ...foldersAbove(folder)].flatMap((place, distance) => {
    const texts = drop.files(place, 'other').filter(({ path }) => /\.(txt|csv|tsv|npy)$/i.test(path));
    const named = texts.filter(({ path }) => isTimeListName(path) && !areOppositeSides(path, folder));
    const own = named.filter(({ path }) => sequenceKey(path.replace(/\.[^.]*$/, '')) === key);
    if (distance > 1) return own;
    const unnamed = texts.filter(
      ({ path, reason }) => reason && !isNamedLikeEvents(path) && !path.endsWith('.npy'),
    );
    return [...new Set([...own, ...named, ...(unnamed.length <= MOST_UNNAMED_LISTS ? unnamed : [])])];
  });
}

function numberIn({ path }: Entry): number {
  return Number(stemOf(path).match(/\d+/g)?.at(-1));
}

/** Each frame's row: by name, by number if frames are missing, or else in order. */
function rowsFor(files: Entry[], rows: TimeRow[]): (number | undefined)[] {
  if (rows.some(({ name }) => name !== '')) {
    const byStem = new Map(rows.map(({ name }, row) => [stemOf(name), row]));
    const byName = new Map(rows.map(({ name }, row) => [name, row]));
    return files.map(({ path }) => byName.get(nameOf(path).toLowerCase()) ?? byStem.get(stemOf(path)));
  }
  if (rows.length === files.length) return [...files.keys()];
  const numbers = files.map(numberIn);
  const first = numbers.at(-1) === rows.length && numbers[0] > 0 ? 1 : 0;
  const byId = new Map(rows.map(({ id }, row) => [id ?? first + row, row]));
  if (rows.length > files.length) {
    const isNumbered = new Set(numbers).size === files.length && numbers.every((number) => byId.has(number));
    return isNumbered ? numbers.map((number) => byId.get(number)) : [];
  }
  // HS-ERGB has a few frames more than times. A list of far fewer is about something else.
  return 2 * rows.length > files.length ? [...rows.keys()] : [];
}

/** The nearest list that covers all the frames, or else most. `unmatched` are lists that cover none. */
export async function findTimeList(
  drop: Drop,
  folder: string,
): Promise<{ match?: Match; unmatched: Entry[] }> {
  const files = drop.files(folder, 'image');
  const unmatched: Entry[] = [];
  let best: Match | undefined;
  for (const source of listsFor(drop, folder)) {
    const isNamed = isTimeListName(source.path);
    const list = await reading(source.path, () => readList(source, files.length));
    const isEvident =
      isNamed || list.areExposures !== undefined || list.rows.every(({ name }) => hasImageName(name));
    const rows = isEvident && list.rows.length > 0 ? rowsFor(files, list.rows) : [];
    const timed = rows.flatMap((row, index) => (row === undefined ? [] : [{ file: files[index], row }]));
    if (timed.length === 0 && isNamed) unmatched.push(source);
    if (timed.length > (best?.timed.length ?? 0)) best = { source, list, timed };
    if (timed.length === files.length) break;
  }
  if (best) drop.used.add(best.source);
  return { match: best, unmatched };
}
