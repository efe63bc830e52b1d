/** Frames must not get synthesised events while a file of events lies unread among them. */
import { folderOf, foldersAbove, stemOf } from '../paths';
import type { Report } from '../report';
import { type Entry, problemOf } from './classify';
import type { Drop } from './drop';
import { isNamedLikeEvents, sequenceKey } from './vocabulary';

const NO_EVENTS = /\.(png|jpe?g|webp|tiff?|bmp|gif|svg|pdf|html?|docx?|mp4|mov|webm|mkv|avi)$/i;
/** These may hold anything. */
const CONTAINER = /\.(zip|t?gz|tar|7z|rar|bz2|xz|zst|mcap|db3)$/i;

function unreadIn(drop: Drop, folders: string[]): Entry[] {
  return folders
    .flatMap((folder) => [...drop.files(folder, 'broken'), ...drop.files(folder, 'other')])
    .filter(({ path, reason }) => reason !== undefined && !NO_EVENTS.test(path));
}

function seemsEvents({ path, role, isEvents = false }: Entry): boolean {
  return isEvents || isNamedLikeEvents(path) || (role === 'broken' && !CONTAINER.test(path));
}

function nearFolders(drop: Drop, folder: string): string[] {
  const key = sequenceKey(folder);
  return drop.folders.filter((other) => other === folderOf(folder) || sequenceKey(other) === key);
}

/** For frames in this folder that found no events. Of stills, only the folder's own files count. */
export function assertNoEventsUnread(drop: Drop, folder: string, isSequence: boolean): void {
  const stems = new Set(drop.files(folder, 'image').map(({ path }) => stemOf(path)));
  const isFramesOwn = ({ path }: Entry): boolean =>
    isSequence && path.endsWith('.npy') && stems.has(stemOf(path));
  const near = unreadIn(drop, isSequence ? nearFolders(drop, folder) : [folder]);
  const unread = near.find((file) => seemsEvents(file) || isFramesOwn(file));
  if (unread) throw problemOf(unread);
}

/** For a sequence that is left without events: asks about a shut archive, or events that no other frames lie nearer to. */
export function askAboutUnread(drop: Drop, folder: string, report: Report): void {
  const lineOf = (each: string): string[] => [each, ...foldersAbove(each)];
  const withFrames = new Set(
    drop.folders.filter((each) => drop.has(each, 'image') || drop.has(each, 'video')).flatMap(lineOf),
  );
  const own = lineOf(folder);
  const around = drop.folders.filter((other) =>
    own.includes(lineOf(other).find((each) => withFrames.has(each)) ?? ''),
  );
  const unread = unreadIn(drop, around).find((file) => seemsEvents(file) || CONTAINER.test(file.path));
  if (!unread) return;
  report.decide({
    id: 'unreadEvents',
    label: 'Unread file',
    options: { without: `Open the frames without ${unread.path}` },
    inferred: { ask: `${problemOf(unread).message} It may hold the frames' events. Open them without it?` },
  });
}
