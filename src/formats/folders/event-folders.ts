import { groupBy } from '../../contract/group-by';
import { folderOf, foldersAbove, nameOf } from '../paths';
import type { Report } from '../report';
import type { Drop } from './drop';
import { areOppositeSides, isNamedLikeEvents, sequenceKey, sideOf } from './vocabulary';

const FRAME_FOLDER = /^(images?|imgs?|frames?|rgb|aps|blur\w*|low|inputs?)$/i;
const EVENT_FOLDER = /^(events?|evs?|dvs|mat|np[yz]|txt)(_|$)|_events?$/i;

/** With "*" for the last segment that matches, so that images/a and events/a come out the same. */
export function withPlaceholder(folder: string, segment: RegExp): string | undefined {
  const segments = folder.split('/');
  const place = segments.findLastIndex((name) => segment.test(name));
  return place < 0 ? undefined : segments.with(place, '*').join('/');
}

/** The frame folder that "low_events" or "events_low" is named after. */
function namesake(eventFolder: string): string {
  return [folderOf(eventFolder), nameOf(eventFolder).replace(EVENT_FOLDER, '')].filter(Boolean).join('/');
}

/** The folders that may hold the events of a folder of frames, the likeliest first. */
export interface EventFolders {
  folders: string[];
  isSure: boolean;
}

const MOST_FOLDERS_OFFERED = 12;

function holdsOnlyEvents(drop: Drop, folder: string): boolean {
  // A folder called "events" may hold pictures of them too.
  return drop.has(folder, 'events') && (!drop.has(folder, 'image') || /^events?$/i.test(nameOf(folder)));
}

/** Of a stereo pair, the frames' own side goes first. */
function bySide(folder: string, folders: string[]): EventFolders {
  const own = folders.filter((other) => sideOf(other) !== undefined && sideOf(other) === sideOf(folder));
  const isSure = own.length === 1 || (folders.length === 1 && !areOppositeSides(folder, folders[0]));
  return { folders: [...new Set([...own, ...folders])], isSure };
}

/** Goes by the folders' names and places. */
export function eventFolderFinder(drop: Drop): (folder: string) => EventFolders {
  const bare = drop.folders.filter((folder) => holdsOnlyEvents(drop, folder));
  const byParent = groupBy(
    bare.filter((folder) => EVENT_FOLDER.test(nameOf(folder))),
    folderOf,
  );
  const parallel = groupBy(bare, (folder) => withPlaceholder(folder, EVENT_FOLDER));
  parallel.delete(undefined);
  const bySequence = groupBy(bare, sequenceKey);
  return (folder) => {
    const parent = folderOf(folder);
    const near = [...new Set([folder, parent])].flatMap((each) => byParent.get(each) ?? []);
    const isFree = (other: string): boolean =>
      namesake(other) === folderOf(other) || !drop.has(namesake(other), 'image');
    const holdsImagesFolder = FRAME_FOLDER.test(nameOf(folder)) && drop.files(parent, 'image').length <= 1;
    const nearestFirst = [
      [folder],
      near.filter((other) => namesake(other) === folder),
      near.filter(isFree),
      parallel.get(withPlaceholder(folder, FRAME_FOLDER))?.filter(isFree) ?? [],
      holdsImagesFolder ? [parent] : [],
      bySequence.get(sequenceKey(folder))?.filter(isFree) ?? [],
    ];
    const found = nearestFirst.map((folders) => folders.filter((each) => drop.has(each, 'events')));
    return bySide(folder, found.find((folders) => folders.length > 0) ?? []);
  };
}

/** For frames whose names lead to no events: the nearest folders of events that no other frames have claimed. */
export function nearestLooseFolders(drop: Drop, claimed: Set<string>, folder: string): EventFolders {
  const loose = drop.folders.filter((each) => holdsOnlyEvents(drop, each) && !claimed.has(each));
  const within = (top: string): string[] =>
    loose.filter((each) => each === top || foldersAbove(each).includes(top));
  const folders = [folder, ...foldersAbove(folder)].map(within).find((found) => found.length > 0) ?? [];
  const isSure =
    folders.length === 1 &&
    drop.folders.every((each) => each === folder || !drop.has(each, 'image')) &&
    drop.files(folders[0], 'events').every(({ path }) => isNamedLikeEvents(path));
  return { folders: folders.slice(0, MOST_FOLDERS_OFFERED), isSure };
}

/** Undefined for none. */
export function decideEventFolder(
  folder: string,
  { folders, isSure }: EventFolders,
  report: Report,
): string | undefined {
  if (folders.length === 0 || folders[0] === folder) return folders.at(0);
  const names = folders.map((each) => each || 'The top folder');
  const chosen = report.decide<string>({
    id: 'eventFolder',
    label: 'Events from',
    options: {
      ...Object.fromEntries(folders.map((each, index) => [each, names[index]])),
      '/': 'None of these',
    },
    inferred: isSure
      ? folders[0]
      : {
          ask: `The events for ${folder || 'the frames'} could be those in ${names.join(' or ')}. Which are they?`,
        },
  });
  return chosen === '/' ? undefined : chosen;
}
