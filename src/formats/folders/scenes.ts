import type { Task } from '../../tasks/task';
import { folderOf, nameOf } from '../paths';
import type { Recording } from '../recording';
import type { Report } from '../report';
import { openStreamRecording } from '../streams/stream-recording';
import { attachEvents } from './attach-events';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { openFolder } from './folder-recording';
import { decidePairing } from './pairing';
import { pairedFolders } from './references';
import { seeExposure } from './see-group';

/** One thing in a drop that can be opened. */
export interface Scene {
  label: string;
  open(report: Report, task: Task): Promise<Recording>;
}

const FRAME_FOLDER = /^(images?|imgs?|frames?|rgb|aps|blur\w*|low|inputs?)$/i;
const EVENT_FOLDER = /^(events?|evs?|dvs|mat|np[yz]|txt)(_\w+)?$|_events?$/i;

/** The frames' own folder, else one of events beside or inside it, else the one that holds images/. */
function eventFolderOf(drop: Drop, folder: string, eventFolders: string[]): string {
  if (drop.has(folder, 'events')) return folder;
  const parent = folderOf(folder);
  const beside = eventFolders.find((other) => [folder, parent].includes(folderOf(other)));
  const isInside = FRAME_FOLDER.test(nameOf(folder)) && !drop.has(parent, 'image');
  return beside ?? (isInside ? parent : folder);
}

async function openVideoScene(
  video: Entry,
  eventFiles: Entry[],
  report: Report,
  task: Task,
): Promise<Recording> {
  const { openVideo } = await import('../video/reader');
  const frames = { paths: ['', ''], isTimed: true };
  const pairing = eventFiles.length > 0 ? decidePairing(frames, eventFiles, report) : undefined;
  const recording = await openVideo(video, task);
  return pairing ? attachEvents(recording, pairing, report, task) : recording;
}

export async function findScenes(drop: Drop): Promise<Scene[]> {
  const { folders } = drop;
  const paired = pairedFolders(drop);
  const references = new Set(paired.values());
  const eventFolders = folders.filter(
    (folder) => EVENT_FOLDER.test(nameOf(folder)) && drop.has(folder, 'events') && !drop.has(folder, 'image'),
  );
  const taken = new Set<string>();
  const scenes: Scene[] = [];
  const referenceScenes: Scene[] = [];
  for (const folder of folders.filter((each) => drop.has(each, 'image'))) {
    const eventFolder = eventFolderOf(drop, folder, eventFolders);
    const scene = { folder, eventFolder, referenceFolder: paired.get(folder) };
    const exposure = await seeExposure(drop, folder);
    const label = exposure ? `${folderOf(folder)} (${exposure.state})` : folder || 'Loose frames';
    const list = references.has(folder) || exposure?.isNormal ? referenceScenes : scenes;
    list.push({ label, open: (report, task) => openFolder(drop, scene, report, task) });
    taken.add(eventFolder);
  }
  for (const folder of folders) {
    const videos = drop.files(folder, 'video');
    const eventFiles = taken.has(folder) ? [] : drop.files(folder, 'events');
    const isPair = videos.length === 1 && eventFiles.length === 1;
    for (const video of videos) {
      scenes.push({
        label: video.path,
        open: (report, task) => openVideoScene(video, isPair ? eventFiles : [], report, task),
      });
    }
    for (const file of eventFiles) {
      scenes.push({ label: file.path, open: (report, task) => openStreamRecording(file, report, task) });
    }
  }
  // References open too, but are rarely what the user came for.
  return [...scenes, ...referenceScenes];
}
