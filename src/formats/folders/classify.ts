import pLimit from 'p-limit';
import { groupBy } from '../../contract/group-by';
import type { Task } from '../../contract/task';
import { FileError, reading } from '../errors';
import { CAMERA_RAW, hasCameraRawName } from '../image/camera-raw';
import { type Format, HEAD_BYTES, recognise, unknownContent } from '../list';
import { extensionOf, hasImageName, nameOf, stemOf } from '../paths';
import type { SourceFile } from '../source-file';
import { joinColumnFiles } from './column-files';
import { isTimeListName } from './vocabulary';

export interface Entry extends SourceFile {
  /** `broken` is meant for us but unreadable; `foreign` is sound but not for us; `other` is a list, a note or unknown. */
  role: 'image' | 'video' | 'events' | 'archive' | 'broken' | 'foreign' | 'other';
  /** Why it is not read. */
  reason?: string;
  /** It is a recording in a format that is refused. */
  isEvents?: boolean;
  /** Only its still picture is read. */
  isAnimated?: boolean;
}

/** In a larger drop, one file speaks for its numbered series. Each is still read by its content. */
const MOST_FILES_SNIFFED = 2000;
const OUR_EXTENSIONS =
  /^(png|jpe?g|webp|tiff?|bmp|mp4|mov|webm|mkv|avi|aedat\d?|raw|dat|es|h5|hdf5?|bag|np[yz]|mat|zip)$/;
const TEXT_EXTENSIONS = /^(txt|csv|tsv)$/;
/** Arrays and rows of numbers that data sets keep beside their events. */
const SIDE_TABLES =
  /^(time(s|stamps)|calib.*|[kd]|(in|ex)trinsics?|distortion|groundtruth|imu|poses?|rectify_maps?|image_event_indices|dataset_(info|depth|mask|flow|extrinsics|tracks))\.(txt|csv|np[yz]|mat|h5)$/i;
const NOTES = /^(readme|licen[sc]e)(\.txt)?$|\.(json|md|ya?ml|xml|py|log)$/i;

export function problemOf({ path, reason }: Entry): FileError {
  return new FileError(path, reason ?? unknownContent(path));
}

function entryOf(file: SourceFile, format: Format | undefined): Entry {
  if (format && 'isAnimated' in format) return { ...file, ...format };
  if (format && !('reason' in format)) return { ...file, role: format.role };
  const reason = format?.reason ?? unknownContent(file.path);
  if (format && format.role !== 'refused') return { ...file, role: format.role, reason };
  const extension = extensionOf(file.path);
  const isOurs =
    OUR_EXTENSIONS.test(extension) || (format && file.size > 0 && TEXT_EXTENSIONS.test(extension));
  return { ...file, role: isOurs ? 'broken' : 'other', reason, isEvents: format?.isEvents };
}

async function formatOf(file: SourceFile): Promise<Format | undefined> {
  if (hasCameraRawName(file.path)) return { role: 'foreign', reason: CAMERA_RAW };
  const head = await reading(file.path, () => file.head(HEAD_BYTES));
  const isArray = head[0] === 0x93;
  return (isArray && (await (await import('../npy/contents')).otherThanEvents(head))) || recognise(head);
}

/** The first of a series may be empty, so the middle and the last are asked too. */
async function classifySeries(series: SourceFile[], isLarge: boolean): Promise<Entry[]> {
  if (isLarge && hasImageName(series[0].path)) return series.map((file) => ({ ...file, role: 'image' }));
  let [sample, format] = [series[0], await formatOf(series[0])];
  for (const index of series.length > 1 ? [series.length >> 1, series.length - 1] : []) {
    if (!format || 'reason' in format) [sample, format] = [series[index], await formatOf(series[index])];
  }
  const size = Number.isNaN(sample.size) ? (await reading(sample.path, () => sample.open())).size : 0;
  return series.map((file) => entryOf(Number.isNaN(file.size) ? { ...file, size } : file, format));
}

export async function classify(given: SourceFile[], task: Task): Promise<Entry[]> {
  const { joined, files } = joinColumnFiles(given);
  const imageStems = new Set(files.filter(({ path }) => hasImageName(path)).map(({ path }) => stemOf(path)));
  const isSide = ({ path }: SourceFile): boolean =>
    given.length > 1 &&
    (NOTES.test(nameOf(path)) ||
      ((SIDE_TABLES.test(nameOf(path)) || isTimeListName(path)) && !imageStems.has(stemOf(path))));
  const isLarge = files.length > MOST_FILES_SNIFFED || files.some(({ size }) => Number.isNaN(size));
  const seriesOf = (file: SourceFile): string => {
    if (isSide(file)) return '';
    if (!isLarge) return file.path;
    return hasImageName(file.path) ? '.png' : file.path.replace(/\d+/g, '#');
  };
  const groups = [...groupBy(files, seriesOf)];
  const entries = await pLimit(16).map(groups, async ([key, series], index) => {
    await task.step('Looking at the files', index / groups.length);
    return key === ''
      ? series.map((file): Entry => ({ ...file, role: 'other' }))
      : classifySeries(series, isLarge);
  });
  const columns = await pLimit(16).map(joined, async (file): Promise<Entry> => {
    const { columnsEntry } = await import('../npy/contents');
    return { ...file, ...(await reading(file.path, () => columnsEntry(file))) };
  });
  return entries.flat().concat(columns);
}
