import type { Task } from '../../contract/task';
import { listedExposures } from '../exposures';
import { imageTrack } from '../image/reader';
import { nameOf, stemOf } from '../paths';
import { nominalTimes, type Recording } from '../recording';
import type { Report } from '../report';
import { attachEvents } from './attach-events';
import type { Entry } from './classify';
import type { Drop } from './drop';
import { type FrameList, listFrames } from './frame-list';
import { looksLikeSequence } from './likeness';
import { decidePairing } from './pairing';
import { withReferences } from './references';
import { withSeeReferences } from './see-group';

export interface FolderScene {
  folder: string;
  referenceFolder?: string;
  eventFolder: string;
}

const BYSTANDER = /\.(mp4|mov|webm|mkv|avi|zip)$/i;

/** A damaged frame or event file refuses its folder: leaving it out would shift what pairs with what. */
function assertNoneBroken(drop: Drop, { folder, referenceFolder = folder, eventFolder }: FolderScene): void {
  const stems = new Set(drop.files(folder, 'image').map(({ path }) => stemOf(path)));
  const isFramesOwn = ({ path, size }: Entry): boolean =>
    size > 0 && stems.has(stemOf(path)) && /\.(txt|csv)$/i.test(path);
  const broken = [folder, referenceFolder, eventFolder]
    .flatMap((each) => drop.files(each, 'broken'))
    .filter(({ path }) => !BYSTANDER.test(path));
  const problem = [...broken, ...drop.files(eventFolder, 'other').filter(isFramesOwn)].find(
    (entry) => entry.problem,
  )?.problem;
  if (problem) throw problem;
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

export async function openFolder(
  drop: Drop,
  scene: FolderScene,
  report: Report,
  task: Task,
): Promise<Recording> {
  assertNoneBroken(drop, scene);
  const { files, times, exposures, references, prompts, see } = await framesWithReferences(
    drop,
    scene,
    report,
  );
  const frames = imageTrack(files);
  const eventFiles = drop.files(scene.eventFolder, 'events');
  const toPair = { paths: files.map(({ path }) => path), isTimed: times !== undefined };
  const pairing = eventFiles.length > 0 ? decidePairing(toPair, eventFiles, report) : undefined;
  const isOnOneClock = times !== undefined || pairing?.by === 'spread';
  const kind =
    files.length === 1
      ? 'stills'
      : report.decide({
          id: 'kind',
          label: 'The frames are',
          options: { sequence: 'A sequence', stills: 'Unrelated stills' },
          inferred: isOnOneClock || (await looksLikeSequence(frames, task)) ? 'sequence' : 'stills',
        });
  const recording: Recording = {
    name: files.length === 1 ? nameOf(files[0].path) : scene.folder || `${files.length} frames`,
    format: files.length === 1 ? 'Image' : 'Images',
    isSequence: kind === 'sequence',
    frames,
    times: times ?? nominalTimes(files.length),
    exposures: exposures && listedExposures(exposures.source, exposures.list),
    reference: references && imageTrack(references),
    prompts,
    see,
  };
  return pairing ? attachEvents(recording, pairing, report, task) : recording;
}
