/**
 * Files that the formats' own packages wrote: dv-processing 2.1, faery 0.7, rosbags 0.11, tifffile 2026.3, PyPNG, Pillow,
 * SciPy, NumPy and h5py. All hold the events and the picture below. Recordings have the picture at 4 and 8 ms.
 */
import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { paint } from './synthetic';

const files = unzipSync(readFileSync('e2e/fixtures/makers.zip'));

export const MAKERS_ROWS = Array.from({ length: 300 }, (_, i) => [
  1000 + 37 * i,
  (7 * i) % 64,
  (5 * i) % 48,
  Number(i % 3 === 0),
]);

export const colourPicture = (width = 21, height = 13) =>
  paint(width, height, (x, y) => [(12 * x) % 256, (19 * y) % 256, (x * y) % 251]);
export const greyPicture = (levelAt = (x) => 12 * x) => paint(21, 13, (x) => Array(3).fill(levelAt(x)));

export const makersFile = (path) => files[path];
/** As pairs of a path and its bytes. */
export const makersFiles = (prefix) => Object.entries(files).filter(([path]) => path.startsWith(prefix));
