import { folderOf, groupBy, nameOf } from '../paths';
import type { Report } from '../report';
import type { Drop } from './drop';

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

/** Gives, for a folder of frames, the folders that may hold its events. */
export function eventFolderFinder(drop: Drop): (folder: string) => string[] {
  const bare = drop.folders.filter((folder) => drop.has(folder, 'events') && !drop.has(folder, 'image'));
  const byParent = groupBy(
    bare.filter((folder) => EVENT_FOLDER.test(nameOf(folder))),
    folderOf,
  );
  const parallel = groupBy(bare, (folder) => withPlaceholder(folder, EVENT_FOLDER));
  parallel.delete(undefined);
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
    ];
    return (
      nearestFirst
        .map((folders) => folders.filter((each) => drop.has(each, 'events')))
        .find((folders) => folders.length > 0) ?? []
    );
  };
}

export function decideEventFolder(folder: string, candidates: string[], report: Report): string {
  if (candidates.length === 0 || candidates[0] === folder) return folder;
  const ask = `The events for ${folder || 'the frames'} could be those in ${candidates.join(' or ')}. Which are they?`;
  return report.decide({
    id: 'eventFolder',
    label: 'Events from',
    options: Object.fromEntries(candidates.map((each) => [each, each || 'The top folder'])),
    inferred: candidates.length === 1 ? candidates[0] : { ask },
  });
}
