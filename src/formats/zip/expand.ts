import type { Task } from '../../contract/task';
import { reading } from '../errors';
import { classify, type Entry } from '../folders/classify';
import { assertFileCount } from '../limits';
import { extensionOf, isLitter } from '../paths';

/** An npz with a member for each frame, or with one called "empty". */
const EVIMO_FRAMES = /(^|\/)dataset_classical\.npz$/;

/** A zip within a zip stays shut, unless it is an npz. */
function asMember(entry: Entry): Entry {
  if (entry.role !== 'archive') return entry;
  const extension = extensionOf(entry.path);
  if (extension === 'npz') return { ...entry, role: 'events' };
  const reason = 'it is a zip within a zip. Unpack the outer one';
  return { ...entry, role: extension === 'zip' ? 'broken' : 'other', reason };
}

async function contentsOf(archive: Entry, isAlone: boolean, task: Task): Promise<Entry[]> {
  const asEvents: Entry[] = [{ ...archive, role: 'events' }];
  // Not listed now: a data set has thousands of these.
  const isFrames = EVIMO_FRAMES.test(archive.path);
  if (extensionOf(archive.path) === 'npz' && !isFrames) return asEvents;
  const { zipMembers } = await import('./members');
  await task.step('Listing the zip');
  const prefix = isAlone ? '' : `${archive.path}/`;
  const listed = await reading(archive.path, async () => zipMembers(await archive.open(), prefix, task));
  const members = listed.filter(({ path }) => !isLitter(path));
  if (isFrames && members.length <= 1) return [{ ...archive, role: 'other' }];
  const isNpz =
    members.length > 0 &&
    members.every(({ path }) => /^(arr_\d+|[^/\d]+)\.npy$/i.test(path.slice(prefix.length)));
  if (isNpz) return asEvents;
  return (await classify(members, task)).map(asMember);
}

/** Puts each zip's members in its place, as if it were a folder. */
export async function expandArchives(entries: Entry[], task: Task): Promise<Entry[]> {
  const expanded: Entry[][] = [];
  for (const entry of entries) {
    expanded.push(entry.role === 'archive' ? await contentsOf(entry, entries.length === 1, task) : [entry]);
  }
  const all = expanded.flat();
  assertFileCount(all.length);
  return all;
}
