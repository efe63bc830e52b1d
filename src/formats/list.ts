import { latin1 } from './bytes/text';
import { CAMERA_RAW } from './image/camera-raw';
import { looksLikeNmnist } from './nmnist/records';
import { extensionOf } from './paths';
import type { StreamReader } from './streams/stream';
import { LABELS } from './table/labels';
import { tableIn } from './text/dialect';

export const HEAD_BYTES = 4096;

export type Format =
  | { role: 'image' | 'video'; isAnimated?: boolean }
  | { role: 'events' | 'archive'; reader: () => Promise<StreamReader> }
  /** `foreign` is sound, but no frame and no events. `other` may have been meant as either. */
  | { role: 'refused' | 'foreign' | 'other'; reason: string; isEvents?: boolean };

const events = (reader: () => Promise<StreamReader>): Format => ({ role: 'events', reader });
const refused = (reason: string): Format => ({ role: 'refused', reason });
const refusedEvents = (reason: string): Format => ({ role: 'refused', reason, isEvents: true });
const foreign = (reason: string): Format => ({ role: 'foreign', reason });

const OTHER_BAG =
  'it is not a ROS 1 bag of version 2.0, but older, ROS 2 or MCAP. Convert it with rosbags-convert';
const RAW = events(async () => (await import('./prophesee/reader')).readRaw);
const N_MNIST = events(async () => (await import('./nmnist/reader')).readNmnist);
const TEXT = events(async () => (await import('./text/reader')).readText);

/** A format is known by its first bytes, read as Latin-1. Readers load when a file needs them. */
// biome-ignore format: a line a format
const FORMATS: [RegExp, Format][] = [
  [/^$/, refused('it is empty (0 bytes). Copy or download it again')],
  [/^version https:\/\/git-lfs/, refused('it is a Git LFS pointer, not the file itself. Run "git lfs pull" in its repository')],
  [/^(II\*\0.{4}CR|IIR[OS]|MMOR|IIU\0|FUJIFILMCCD|.{4}ftypcrx)/s, foreign(CAMERA_RAW)],
  [/^\x89PNG.*?\0\0\0\x08acTL(?!\0\0\0\x01)/s, { role: 'image', isAnimated: true }],
  [/^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]|BM.{12}[\x0c-\x7c]\0\0\0)/s, { role: 'image' }],
  [/^(GIF8|.{4}ftyp(avif|hei[cx]|mif1))/s, refused('it is a GIF, AVIF or HEIC image. Save it as PNG')],
  [/^(.{4}(ftyp|moov|mdat|wide|free)|\x1a\x45\xdf\xa3)/s, { role: 'video' }],
  [/^RIFF.{4}AVI /s, refused('it is an AVI video, which browsers cannot decode. Convert it with "ffmpeg -i in.avi out.mp4"')],
  [/^#!AER-DAT4/, events(async () => (await import('./aedat4/reader')).readAedat4)],
  [/^#!AER-DAT2/, events(async () => (await import('./aedat2/reader')).readAedat2)],
  [/^#!AER-DAT3/, refusedEvents('it is AEDAT 3.1 or 3.0. Convert it to AEDAT 4 in iniVation DV')],
  [/^#!AER-DAT1/, refusedEvents('it is AEDAT 1.0. Convert it to AEDAT 2.0 in jAER')],
  [/^(% .*\r?\n)*?% (evt|format) /, RAW],
  [/^(?!(% .*\r?\n)*?% (Version|Data file) )(% .*\r?\n)*?% system_ID /, RAW],
  [/^% .*\r?\n[^\0]*\0/, events(async () => (await import('./prophesee/reader')).readDat)],
  [/^Event Stream/, refusedEvents('it is an Event Stream (.es) file. Convert it to AEDAT 4 or RAW with faery')],
  [/^(.{512})?\x89HDF\r\n/s, events(async () => (await import('./hdf5/reader')).readHdf5)],
  [/^#ROSBAG V2/, events(async () => (await import('./rosbag/reader')).readBag)],
  [/^(#ROSBAG|\x89MCAP)/, refusedEvents(OTHER_BAG)],
  [/^SQLite format 3/, refused(OTHER_BAG)],
  [/^(\xff\xfe|\xfe\xff)/, refused('it is UTF-16 text. Save it as UTF-8, or as CSV')],
  [/^\x93NUMPY/, events(async () => (await import('./npy/reader')).readNpy)],
  [/^MATLAB 5/, events(async () => (await import('./mat/reader')).readMat)],
  [/^PK(\x03\x04|\x05\x06)/, { role: 'archive', reader: async () => (await import('./npy/npz-reader')).readNpz }],
  [/^(\x1f\x8b|7z\xbc\xaf|Rar!|.{257}ustar)/s, refused('it is a gzip, tar, 7z or RAR archive. Unpack it, or use zip')],
];

/** Undefined for a file that is none of our business, such as a README. */
export function recognise(head: Uint8Array): Format | undefined {
  const text = latin1(head);
  const signed = FORMATS.find(([signature]) => signature.test(text))?.[1];
  if (signed) return signed;
  const table = tableIn(head);
  if (table) return table === 'events' ? TEXT : foreign(LABELS);
  return looksLikeNmnist(head) ? N_MNIST : undefined;
}

export function unknownContent(path: string): string {
  const extension = extensionOf(path);
  const expected = /^(txt|csv|tsv)$/.test(extension)
    ? 'it has no rows of time, x, y and polarity: one of the four may be missing or empty'
    : 'its content is not an image, a video or an event recording that Evlux knows';
  return `${expected}. It may be damaged; docs/formats.md lists what opens`;
}

export function readerFor(head: Uint8Array, path: string): Promise<StreamReader> {
  const format = recognise(head);
  if (format && 'reader' in format) return format.reader();
  throw new Error(format && 'reason' in format ? format.reason : unknownContent(path));
}
