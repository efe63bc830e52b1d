/** The SEE Challenge's SEE_gt_mini.txt: a listing in the style of `tree`, of folders and their images. */
import { hasImageName, nameOf } from '../../formats/paths';

const MAPPED = /-(low|high|normal)-normal-/;
const TREE_ART = /^[\s│├└─|`+\\-]+/;

/** What a prediction and its reference share: the name up to its kind, such as `_p0_`. */
export function frameKey(name: string): string {
  return name.replace(/\.[^.]*$/, '').replace(/_([psgln]0|ev)(_.*)?$/, '');
}

/** The frames wanted from each folder. */
export function parseFrameList(text: string): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  let current: Set<string> | undefined;
  for (const line of text.split(/\r\n?|\n/)) {
    const parts = line.replace(TREE_ART, '').trim().split(/[/\\]/);
    const folder = parts.findLast((part) => MAPPED.test(part) && !hasImageName(part));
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
