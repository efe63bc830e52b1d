import { counted } from '../../contract/counts';
import { listSome, nameOf, stemOf } from '../paths';
import type { Report } from '../report';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { withPlaceholder } from './event-folders';
import { type FrameList, pickFrames } from './frame-list';

const INPUT_FOLDER = /^(low(.?light)?|lq|inputs?|dark|short|blur|over|under)$/i;
const REFERENCE_FOLDER =
  /^(high|normal(.?light)?|gts?|hq|targets?|refs?|references?|long|sharp|ground.?truth)$/i;

export function isPairedFolder(name: string): boolean {
  return INPUT_FOLDER.test(name) || REFERENCE_FOLDER.test(name);
}

/** Maps low/ to high/, input/scene/ to gt/scene/ and so on. */
export function pairedFolders(drop: Drop): Map<string, string> {
  const folders = drop.folders.filter((folder) => drop.has(folder, 'image'));
  const references = new Map(folders.map((folder) => [withPlaceholder(folder, REFERENCE_FOLDER), folder]));
  references.delete(undefined);
  return new Map(
    folders.flatMap((folder) => {
      const reference = references.get(withPlaceholder(folder, INPUT_FOLDER));
      return reference === undefined ? [] : [[folder, reference] as const];
    }),
  );
}

/** LOL-v2 pairs low00690 with normal00690. */
function commonStem({ path }: Entry): string {
  return stemOf(path).replace(/low|normal|high|input|gt/g, '');
}

export function withReferences(list: FrameList, references: Entry[], report: Report): FrameList {
  const byStem = new Map(references.map((file) => [commonStem(file), file]));
  const named = [...list.files.keys()].filter((index) => byStem.has(commonStem(list.files[index])));
  const example = `${nameOf(list.files[0].path)} and ${nameOf(references[0].path)}`;
  const ask = `The ${counted(list.files.length, 'frame')} and ${counted(references.length, 'reference')} share no names (${example}). How do they pair?`;
  const pairing = report.decide<string>({
    id: 'references',
    label: 'References',
    options: { ...(named.length > 0 && { names: 'By name' }), order: 'In order', none: 'None' },
    inferred: named.length > 0 ? 'names' : references.length === list.files.length ? 'order' : { ask },
  });
  if (pairing === 'none') return list;
  const kept = pairing === 'names' ? named : [...list.files.keys()].slice(0, references.length);
  const picked = pickFrames(list, kept);
  const byName = picked.files.flatMap((file) => byStem.get(commonStem(file)) ?? []);
  const paired = pairing === 'names' ? byName : references.slice(0, kept.length);
  const used = new Set([...picked.files, ...paired]);
  const [bare, spare] = [list.files, references].map((files) => files.filter((file) => !used.has(file)));
  if (bare.length > 0)
    report.leaveOut(
      bare,
      `${counted(bare.length, 'frame')} with no reference`,
      'Set References to None to see all.',
    );
  if (spare.length > 0)
    report.note(
      `Left out: ${counted(spare.length, 'reference')} with no frame: ${listSome(
        spare.map(({ path }) => nameOf(path)),
        3,
      )}.`,
    );
  return { ...picked, references: paired };
}
