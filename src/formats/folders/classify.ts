import pLimit from 'p-limit';
import type { Task } from '../../contract/task';
import { FileError, reading } from '../errors';
import { type Format, HEAD_BYTES, recognise, unknownContent } from '../list';
import { extensionOf, groupBy, hasImageName, nameOf, stemOf } from '../paths';
import type { SourceFile } from '../source-file';

export interface Entry extends SourceFile {
  /** `broken` is meant for us but unreadable; `other` is a list, a note or the like. */
  role: 'image' | 'video' | 'events' | 'archive' | 'broken' | 'other';
  problem?: FileError;
}

/** In a larger drop, one file speaks for all of its extension. Each is still read by its content. */
const MOST_FILES_SNIFFED = 2000;
const OUR_EXTENSIONS =
  /^(png|jpe?g|webp|tiff?|mp4|mov|webm|mkv|avi|aedat\d?|raw|dat|es|h5|hdf5?|bag|np[yz]|mat|zip)$/;
const TEXT_EXTENSIONS = /^(txt|csv|tsv)$/;
/** Rows of numbers that data sets keep beside their events. */
const SIDE_TABLES =
  /^(images|(image_|frame_)?time(s|stamps)|calib.*|[kd]|(in|ex)trinsics?|distortion|groundtruth|imu|poses?)\.(txt|csv|np[yz]|mat)$/i;
const NOTES = /^(readme|licen[sc]e)(\.txt)?$|\.(json|md|ya?ml|xml|py|log)$/i;

function entryOf(file: SourceFile, format: Format | undefined): Entry {
  if (format && format.role !== 'refused') return { ...file, role: format.role };
  const extension = extensionOf(file.path);
  const isOurs =
    OUR_EXTENSIONS.test(extension) || (format && file.size > 0 && TEXT_EXTENSIONS.test(extension));
  const problem = new FileError(file.path, format?.reason ?? unknownContent(file.path));
  return { ...file, role: isOurs ? 'broken' : 'other', problem };
}

export async function classify(files: SourceFile[], task: Task): Promise<Entry[]> {
  const imageStems = new Set(files.filter(({ path }) => hasImageName(path)).map(({ path }) => stemOf(path)));
  const isSide = ({ path }: SourceFile): boolean =>
    files.length > 1 &&
    (NOTES.test(nameOf(path)) || (SIDE_TABLES.test(nameOf(path)) && !imageStems.has(stemOf(path))));
  const kindOf = ({ path }: SourceFile): string =>
    files.length > MOST_FILES_SNIFFED ? extensionOf(path) : path;
  const groups = [
    ...groupBy(
      files.filter((file) => !isSide(file)),
      kindOf,
    ).values(),
  ];
  const entries = await pLimit(16).map(groups, async (group, index) => {
    await task.step('Looking at the files', index / groups.length);
    const largest = group.reduce((a, b) => (b.size > a.size ? b : a));
    const format = recognise(await reading(largest.path, () => largest.head(HEAD_BYTES)));
    return group.map((file) => entryOf(file, format));
  });
  return [...entries.flat(), ...files.filter(isSide).map((file): Entry => ({ ...file, role: 'other' }))];
}
