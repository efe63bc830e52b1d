import type { Task } from '../../contract/task';
import { folderOf, foldersAbove, stemOf } from '../paths';
import type { Recording } from '../recording';
import type { Report } from '../report';
import { openStreamRecording } from '../streams/stream-recording';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { type EventFolders, eventFolderFinder, nearestLooseFolders } from './event-folders';
import { openFolder } from './folder-recording';
import { pairedFolders } from './references';
import { seeExposure } from './see-group';
import { holdsAnnotations } from './vocabulary';

/** One thing in a drop that can be opened. */
export interface Scene {
  label: string;
  folder: string;
  /** A reference or a stray picture opens too, but is rarely what the user came for. */
  isSecondary?: boolean;
  open(report: Report, task: Task): Promise<Recording>;
}

type LooseFinder = (folder: string) => EventFolders;

/** What cameras write: whole recordings, often with frames of their own. */
const CAMERA_FILE = /\.(aedat\d?|bag|raw|dat|h5|hdf5)$/i;

async function placed(path: string, opening: Promise<Recording>): Promise<Recording> {
  return Object.assign(await opening, { path });
}

function withoutExtension({ path }: Entry): string {
  return path.replace(/\.[^./]*$/, '');
}

function unclaimedCameraFiles(drop: Drop, folder: string): Entry[] {
  const stems = new Set(drop.files(folder, 'image').map(({ path }) => stemOf(path)));
  const files = drop.files(folder, 'events').filter(({ path }) => CAMERA_FILE.test(path));
  return stems.size === 0 || files.some(({ path }) => stems.has(stemOf(path))) ? [] : files;
}

async function frameScenes(drop: Drop, claimed: Set<string>, looseFoldersOf: LooseFinder): Promise<Scene[]> {
  const paired = pairedFolders(drop);
  const references = new Set(paired.values());
  const eventFoldersOf = eventFolderFinder(drop);
  const folders = drop.folders.filter((folder) => drop.has(folder, 'image'));
  const parents = new Set(folders.flatMap(foldersAbove));
  const scenes: Scene[] = [];
  for (const folder of folders) {
    const eventFolders = eventFoldersOf(folder);
    for (const candidate of eventFolders.folders) claimed.add(candidate);
    const exposure = await seeExposure(drop, folder);
    const isAmongRecordings =
      parents.has(folder) || drop.has(folder, 'video') || unclaimedCameraFiles(drop, folder).length > 1;
    const isStray = isAmongRecordings && drop.files(folder, 'image').length === 1;
    const isAside = references.has(folder) || (folders.length > 1 && holdsAnnotations(folder));
    const looseFolders = (): EventFolders =>
      isAside ? { folders: [], isSure: false } : looseFoldersOf(folder);
    const scene = { folder, eventFolders, looseFolders, referenceFolder: paired.get(folder) };
    scenes.push({
      folder,
      label: exposure ? `${folderOf(folder)} (${exposure.state})` : folder || 'Loose frames',
      isSecondary: isStray || isAside || exposure?.isNormal,
      open: (report, task) => placed(folder, openFolder(drop, scene, report, task)),
    });
  }
  return scenes;
}

function fileScenes(drop: Drop, folder: string, isClaimed: boolean, looseFoldersOf: LooseFinder): Scene[] {
  const eventFiles = isClaimed ? unclaimedCameraFiles(drop, folder) : drop.files(folder, 'events');
  const nearEvents = (): Entry[] =>
    eventFiles.length > 0
      ? eventFiles
      : looseFoldersOf(folder).folders.flatMap((each) => drop.files(each, 'events'));
  return [
    ...drop.files(folder, 'video').map(
      (video): Scene => ({
        folder,
        label: video.path,
        open: async (report, task) =>
          placed(
            withoutExtension(video),
            (await import('./video-recording')).openVideoScene(drop, video, nearEvents(), report, task),
          ),
      }),
    ),
    ...eventFiles.map(
      (file): Scene => ({
        folder,
        label: file.path,
        open: (report, task) => placed(withoutExtension(file), openStreamRecording(file, report, task)),
      }),
    ),
  ];
}

/** The likeliest first. */
export async function findScenes(drop: Drop): Promise<Scene[]> {
  const claimed = new Set<string>();
  // Asked only when a scene opens, by when all claims are in.
  const looseFoldersOf: LooseFinder = (folder) => nearestLooseFolders(drop, claimed, folder);
  const scenes = await frameScenes(drop, claimed, looseFoldersOf);
  const files = drop.folders.flatMap((folder) =>
    fileScenes(drop, folder, claimed.has(folder), looseFoldersOf),
  );
  return scenes.concat(files).sort((a, b) => Number(a.isSecondary ?? false) - Number(b.isSecondary ?? false));
}
