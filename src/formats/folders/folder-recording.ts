import type { Task } from '../../contract/task';
import { listedExposures } from '../exposures';
import { imageTrack } from '../image/reader';
import { extensionOf, listSome, nameOf, stemOf } from '../paths';
import { nominalTimes, type Recording } from '../recording';
import type { Report } from '../report';
import { attachEvents } from './attach-events';
import { type Entry, problemOf } from './classify';
import type { Drop } from './drop';
import { decideEventFolder, type EventFolders } from './event-folders';
import { type FrameList, listFrames } from './frame-list';
import { looksLikeSequence } from './likeness';
import { decidePairing } from './pairing';
import { isPairedFolder, withReferences } from './references';
import { withSeeReferences } from './see-group';
import { askAboutUnread, assertNoEventsUnread } from './unread-events';

export interface FolderScene {
  folder: string;
  referenceFolder?: string;
  eventFolders: EventFolders;
  /** Where events may be found if there are no such folders. */
  looseFolders: () => EventFolders;
}

const BYSTANDER = /\.(mp4|mov|webm|mkv|avi|zip)$/i;

/** A damaged frame or event file refuses its folder: leaving it out would shift what pairs with what. */
function assertNoneBroken(
  drop: Drop,
  { folder, referenceFolder = folder }: FolderScene,
  eventFolder = folder,
): void {
  const stems = new Set(drop.files(folder, 'image').map(({ path }) => stemOf(path)));
  const isFramesOwn = ({ path, size, reason }: Entry): boolean =>
    reason !== undefined && size > 0 && stems.has(stemOf(path)) && /\.(txt|csv)$/i.test(path);
  const broken = [folder, referenceFolder, eventFolder]
    .flatMap((each) => drop.files(each, 'broken'))
    .filter(({ path }) => !BYSTANDER.test(path));
  const culprit = broken.at(0) ?? drop.files(eventFolder, 'other').find(isFramesOwn);
  if (culprit) throw problemOf(culprit);
}

async function framesWithReferences(
  drop: Drop,
  { folder, referenceFolder }: FolderScene,
  report: Report,
): Promise<FrameList> {
  const list = await listFrames(drop, folder, report);
  return referenceFolder === undefined
    ? withSeeReferences(drop, folder, list, report)
    : withReferences(list, drop.files(referenceFolder, 'image'), report);
}

/** An array does not say which colour comes first. SDSD's and EVIMO2's are in OpenCV's order. */
function decideBgr({ path }: Entry, report: Report): boolean {
  if (extensionOf(path) !== 'npy') return false;
  const isOpenCvs = path.split('/').some(isPairedFolder) || /(^|\/)classical_/.test(path);
  const options = { rgb: 'Red, green, blue', bgr: 'Blue, green, red' };
  return (
    report.decide({
      id: 'colourOrder',
      label: 'Colour order',
      options,
      inferred: isOpenCvs ? 'bgr' : 'rgb',
    }) === 'bgr'
  );
}

export async function openFolder(
  drop: Drop,
  scene: FolderScene,
  report: Report,
  task: Task,
): Promise<Recording> {
  const { folder } = scene;
  let eventFolder = decideEventFolder(folder, scene.eventFolders, report);
  assertNoneBroken(drop, scene, eventFolder);
  const { files, times, exposures, references, prompts, see } = await framesWithReferences(
    drop,
    scene,
    report,
  );
  const animated = files.concat(references ?? []).filter(({ isAnimated }) => isAnimated);
  if (animated.length > 0)
    report.note(
      `Left out: the animation in ${listSome(animated.map(({ path }) => path))}. Only the still picture is read.`,
    );
  const isBgr = decideBgr(files[0], report);
  const frames = imageTrack(files, { isBgr });
  const decideKind = async (isOnOneClock: boolean): Promise<string> =>
    files.length === 1
      ? 'stills'
      : report.decide({
          id: 'kind',
          label: 'The frames are',
          options: { sequence: 'A sequence', stills: 'Unrelated stills' },
          inferred: isOnOneClock || (await looksLikeSequence(frames, task)) ? 'sequence' : 'stills',
        });
  const isTimed = times !== undefined;
  let kind: string | undefined;
  if (scene.eventFolders.folders.length === 0) {
    kind = await decideKind(isTimed);
    assertNoEventsUnread(drop, folder, kind === 'sequence');
    if (kind === 'sequence') eventFolder = decideEventFolder(folder, scene.looseFolders(), report);
    if (kind === 'sequence' && eventFolder === undefined) askAboutUnread(drop, folder, report);
  }
  const eventFiles = eventFolder === undefined ? [] : drop.files(eventFolder, 'events');
  const toPair = { paths: files.map(({ path }) => path), isTimed };
  const pairing = eventFiles.length > 0 ? decidePairing(toPair, eventFiles, report) : undefined;
  kind ??= await decideKind(isTimed || pairing?.by === 'spread');
  const recording: Recording = {
    name: files.length === 1 ? nameOf(files[0].path) : folder || `${files.length} frames`,
    format: files.length === 1 ? 'Image' : 'Images',
    isSequence: kind === 'sequence',
    frames,
    times: times ?? nominalTimes(files.length),
    exposures: exposures && listedExposures(exposures.source, exposures.list),
    reference:
      references && imageTrack(references, { isBgr: isBgr && extensionOf(references[0].path) === 'npy' }),
    prompts,
    see,
  };
  return pairing ? attachEvents(recording, pairing, report, task) : recording;
}
