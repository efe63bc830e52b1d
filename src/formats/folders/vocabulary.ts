/** What data sets mean by the names of their folders and lists. */
import { extensionOf, folderOf, nameOf, stemOf } from '../paths';

const FRAME_WORD = /^(images?|imgs?|frames?|rgb|aps)$/;
const TIME_WORD = /^(times?|timestamps?|stamps?|ts|timings?)$/;
const EVENT_WORD = /^(events?|evs?|dvs)$/;
const SIDE_WORD = /^(left|right)$/;
const PLAIN_WORD =
  /^(rectified|distorted|undistorted|corrected|aligned|raw|data|cam|camera|exposures?|list|info|[mun]s|png|jpg|zip|h5|np[yz])$/;

function wordsIn(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function isRoleWord(word: string): boolean {
  return [FRAME_WORD, TIME_WORD, EVENT_WORD, SIDE_WORD, PLAIN_WORD].some((each) => each.test(word));
}

/** Alike for the parts of one sequence, such as train_images/zurich_00/images/left and train_events/zurich_00/events. */
export function sequenceKey(path: string): string {
  return [...new Set(wordsIn(path).filter((word) => !isRoleWord(word)))].join(' ');
}

/** Which camera of a stereo pair, if the path says. */
export function sideOf(path: string): string | undefined {
  return wordsIn(path).findLast((word) => SIDE_WORD.test(word));
}

export function areOppositeSides(a: string, b: string): boolean {
  return new Set([sideOf(a), sideOf(b)].filter(Boolean)).size > 1;
}

/** By its own name or its folder's. */
export function isNamedLikeEvents(path: string): boolean {
  const folder = wordsIn(nameOf(folderOf(path)));
  const words = [...wordsIn(stemOf(path).replace(/\d+/g, ' ')), ...(folder.includes('frame') ? [] : folder)];
  return words.some((word) => EVENT_WORD.test(word));
}

export function isTimeListName(path: string): boolean {
  const extension = extensionOf(path);
  if (!/^(txt|csv|tsv|npy)$/.test(extension)) return false;
  const words = wordsIn(stemOf(path).replace(/^(image|frame)(?=time)/, '$1 '));
  const has = (word: RegExp): boolean => words.some((each) => word.test(each));
  if (has(EVENT_WORD)) return false;
  // images.npy holds the pictures themselves.
  if (words.every(isRoleWord)) return has(TIME_WORD) || (has(FRAME_WORD) && extension !== 'npy');
  return /[_ -](times|timestamps?)(_left|_right)?$/.test(stemOf(path));
}

/** Folders of pictures that describe a scene, and are not its frames. */
export function holdsAnnotations(folder: string): boolean {
  return (
    /(^|\/)(disparity|depths?|flow|masks?|labels?|semantic|segmentation|vis)(_[^/]*)?(\/|$)/i.test(folder) ||
    /^events?$/i.test(nameOf(folder))
  );
}
