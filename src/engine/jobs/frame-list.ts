/** The SEE Challenge's SEE_gt_mini.txt: a listing in the style of `tree`, of folders and their images. */
import { hasImageName, nameOf } from '../../formats/paths';
import { frameKey, isSeeFolder } from '../../formats/results/see-names';

const TREE_ART = /^[\s│├└─|`+\\-]+/;

/** The frames wanted from each folder. */
export function parseFrameList(text: string): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  let current: Set<string> | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    const parts = line.replace(TREE_ART, '').trim().split(/[/\\]/);
    const folder = parts.findLast((part) => isSeeFolder(part) && !hasImageName(part));
    if (folder) {
      current = folders.get(folder) ?? new Set();
      folders.set(folder, current);
    }
    const name = nameOf(parts.join('/'));
    if (!hasImageName(name)) continue;
    if (!current)
      throw new Error(`The frame list names ${name} before any folder such as group-low-normal-a-b.`);
    current.add(frameKey(name));
  }
  if (![...folders.values()].some(({ size }) => size > 0)) {
    throw new Error(
      'The frame list names no images. It should be the authors’ SEE_gt_mini.txt, or laid out like it.',
    );
  }
  return folders;
}
