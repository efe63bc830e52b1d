/** Frames must not get synthesised events while a file of events lies unread among them. */
import { folderOf, stemOf } from '../paths';
import { type Entry, problemOf } from './classify';
import type { Drop } from './drop';
import { isNamedLikeEvents, sequenceKey } from './vocabulary';

const NO_EVENTS = /\.(png|jpe?g|webp|tiff?|bmp|gif|svg|pdf|html?|docx?|mp4|mov|webm|mkv|avi|zip)$/i;

/** For frames in this folder that found no events. Of stills, only the folder's own files count. */
export function assertNoEventsUnread(drop: Drop, folder: string, isSequence: boolean): void {
  const stems = new Set(drop.files(folder, 'image').map(({ path }) => stemOf(path)));
  const key = sequenceKey(folder);
  const isNear = (other: string): boolean =>
    other === folder || (isSequence && (other === folderOf(folder) || sequenceKey(other) === key));
  const mayBeEvents = ({ path, role, reason }: Entry): boolean =>
    reason !== undefined &&
    !NO_EVENTS.test(path) &&
    (role === 'broken' ||
      isNamedLikeEvents(path) ||
      (isSequence && path.endsWith('.npy') && stems.has(stemOf(path))));
  for (const near of drop.folders.filter(isNear)) {
    const unread = [...drop.files(near, 'broken'), ...drop.files(near, 'other')].find(mayBeEvents);
    if (unread) throw problemOf(unread);
  }
}
