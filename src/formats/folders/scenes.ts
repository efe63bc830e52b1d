import type { Task } from '../../contract/task';
import { folderOf, stemOf } from '../paths';
import type { Recording } from '../recording';
import type { Report } from '../report';
import { openStreamRecording } from '../streams/stream-recording';
import { attachEvents } from './attach-events';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { decideEventFolder, eventFolderFinder } from './event-folders';
import { openFolder } from './folder-recording';
import { decidePairing } from './pairing';
import { pairedFolders } from './references';
import { seeExposure } from './see-group';

/** One thing in a drop that can be opened. */
export interface Scene {
  label: string;
  /** A reference or a stray picture opens too, but is rarely what the user came for. */
  isSecondary?: boolean;
  open(report: Report, task: Task): Promise<Recording>;
}

/** What cameras write: whole recordings, often with frames of their own. */
const CAMERA_FILE = /\.(aedat\d?|bag|raw|dat|h5|hdf5)$/i;

function unclaimedCameraFiles(drop: Drop, folder: string): Entry[] {
  const stems = new Set(drop.files(folder, 'image').map(({ path }) => stemOf(path)));
  const files = drop.files(folder, 'events').filter(({ path }) => CAMERA_FILE.test(path));
  return stems.size === 0 || files.some(({ path }) => stems.has(stemOf(path))) ? [] : files;
}

async function frameScenes(drop: Drop, claimed: Set<string>): Promise<Scene[]> {
  const paired = pairedFolders(drop);
  const references = new Set(paired.values());
  const eventFoldersOf = eventFolderFinder(drop);
  const folders = drop.folders.filter((folder) => drop.has(folder, 'image'));
  const parents = new Set(folders.filter(Boolean).map(folderOf));
  const scenes: Scene[] = [];
  for (const folder of folders) {
    const candidates = eventFoldersOf(folder);
    for (const candidate of candidates) claimed.add(candidate);
    const exposure = await seeExposure(drop, folder);
    const isAmongRecordings =
      parents.has(folder) || drop.has(folder, 'video') || unclaimedCameraFiles(drop, folder).length > 1;
    const isStray = isAmongRecordings && drop.files(folder, 'image').length === 1;
    scenes.push({
      label: exposure ? `${folderOf(folder)} (${exposure.state})` : folder || 'Loose frames',
      isSecondary: isStray || references.has(folder) || exposure?.isNormal,
      open(report, task) {
        const eventFolder = decideEventFolder(folder, candidates, report);
        return openFolder(drop, { folder, eventFolder, referenceFolder: paired.get(folder) }, report, task);
      },
    });
  }
  return scenes;
}

function videoScene(video: Entry, eventFiles: Entry[]): Scene {
  return {
    label: video.path,
    async open(report, task) {
      const { openVideo } = await import('../video/reader');
      const pairing =
        eventFiles.length > 0 ? decidePairing({ paths: [], isTimed: true }, eventFiles, report) : undefined;
      const recording = await openVideo(video, task);
      return pairing ? attachEvents(recording, pairing, report, task) : recording;
    },
  };
}

function fileScenes(drop: Drop, folder: string, isClaimed: boolean): Scene[] {
  const videos = drop.files(folder, 'video');
  const eventFiles = isClaimed ? unclaimedCameraFiles(drop, folder) : drop.files(folder, 'events');
  const eventsOf = (video: Entry): Entry[] =>
    videos.length === 1 && eventFiles.length === 1
      ? eventFiles
      : eventFiles.filter(({ path }) => stemOf(path) === stemOf(video.path));
  return [
    ...videos.map((video) => videoScene(video, eventsOf(video))),
    ...eventFiles.map(
      (file): Scene => ({
        label: file.path,
        open: (report, task) => openStreamRecording(file, report, task),
      }),
    ),
  ];
}

/** The likeliest first. */
export async function findScenes(drop: Drop): Promise<Scene[]> {
  const claimed = new Set<string>();
  const scenes = await frameScenes(drop, claimed);
  const all = scenes.concat(drop.folders.flatMap((folder) => fileScenes(drop, folder, claimed.has(folder))));
  return all.sort((a, b) => Number(a.isSecondary ?? false) - Number(b.isSecondary ?? false));
}
