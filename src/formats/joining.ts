/** Events dropped on frames that have none, or frames dropped on events alone, make one recording with them. */
import type { Task } from '../contract/task';
import { type Catalogue, catalogueOf } from './catalogue';
import type { Entry } from './folders/classify';
import { folderOf, joinPath, nameOf } from './paths';
import { Report } from './report';
import { openStream } from './streams/file-stream';

const LONG_STREAM_BYTES = 32 * 2 ** 20;

const withRole = ({ drop }: Catalogue, ...roles: Entry['role'][]): Entry[] =>
  drop.entries.filter(({ role }) => roles.includes(role));

/** The folder of a drop's one scene, if that has frames and no events. */
function framesAlone(catalogue: Catalogue): string | undefined {
  const scenes = catalogue.scenes.filter(({ isSecondary }) => !isSecondary);
  return scenes.length === 1 && withRole(catalogue, 'events').length === 0 ? scenes[0].folder : undefined;
}

async function eventsAlone(catalogue: Catalogue, task: Task): Promise<Entry[] | undefined> {
  const files = withRole(catalogue, 'events');
  const isOneFolder = new Set(files.map(({ path }) => folderOf(path))).size === 1;
  if (!isOneFolder || withRole(catalogue, 'image', 'video').length > 0) return undefined;
  // What fails or asks here does so again, with the user's answers, when it is opened.
  const stream = await openStream(files[0], { report: new Report(), task }).catch(() => undefined);
  return stream?.hasFrames ? undefined : files;
}

/** A lone picture would take all the events, and those of a long recording are hardly its own. */
export function isLonePictureWithLongStream(joined: Catalogue): boolean {
  const bytes = withRole(joined, 'events').reduce((sum, { size }) => sum + size, 0);
  return withRole(joined, 'image').length === 1 && bytes > LONG_STREAM_BYTES;
}

/** The two drops as one, with the events beside the frames. Undefined unless each is what the other lacks. */
export async function joinDrops(
  earlier: Catalogue,
  later: Catalogue,
  task: Task,
): Promise<Catalogue | undefined> {
  const [frames, events] = framesAlone(earlier) === undefined ? [later, earlier] : [earlier, later];
  const folder = framesAlone(frames);
  const files = folder !== undefined && (await eventsAlone(events, task));
  if (!files) return undefined;
  const moved = events.drop.entries.map((entry) => ({
    ...entry,
    path: joinPath(folder, nameOf(entry.path)),
  }));
  return catalogueOf(frames.drop.entries.concat(moved));
}
