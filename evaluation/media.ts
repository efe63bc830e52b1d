/** The test sets' pictures and clips as frames. Node has none of the browser's decoders. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import which from 'which';
import { frameOfSamples } from '../src/formats/image/samples';
import { DATA } from '../src/testing/shared-data';

export const imagePath = (...parts) => join(DATA, 'images', ...parts);

const frameOfRgb = (rgb, { width, height }) =>
  frameOfSamples(rgb, { width, height, channels: 3, white: 255 });

/** Without colour management, as the app reads it. A scale is applied by Lanczos. */
export async function readPicture(path, scale = 1) {
  const image = sharp(path, { ignoreIcc: true }).removeAlpha().toColourspace('srgb');
  if (scale !== 1) {
    const { width, height } = await image.metadata();
    const options = { kernel: 'lanczos3', fit: 'fill', fastShrinkOnLoad: false };
    image.resize(Math.round(width * scale), Math.round(height * scale), options);
  }
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return frameOfRgb(data, info);
}

export function readClip(path) {
  const ffmpeg = process.env.EVLUX_FFMPEG ?? which.sync('ffmpeg', { nothrow: true });
  if (!ffmpeg) throw new Error('The clips need ffmpeg. Put it on the PATH, or name it in EVLUX_FFMPEG.');
  const options = ['-v', 'error', '-i', path, '-pix_fmt', 'rgb24', '-c:v', 'ppm', '-f', 'image2pipe', '-'];
  const stream = execFileSync(ffmpeg, options, { maxBuffer: 2 ** 30 });
  const [header, ...sides] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(stream.toString('latin1', 0, 32));
  const [width, height] = sides.map(Number);
  const bytes = header.length + 3 * width * height;
  return Array.from({ length: stream.length / bytes }, (_, index) =>
    frameOfRgb(stream.subarray(index * bytes + header.length, (index + 1) * bytes), { width, height }),
  );
}

export function filesIn(folder) {
  return readdirSync(folder)
    .sort()
    .map((name) => join(folder, name));
}

/** Each set is a list of an input's path and its reference's. */
export const PAIRS = {
  LOL: () =>
    filesIn(imagePath('pairs-test/lol-eval15/low')).map((path) => [
      path,
      path.replace(/low(?=.\d+\.png$)/, 'high'),
    ]),
  'under-exposed Empa': () => {
    const root = imagePath('under-test/empa');
    return JSON.parse(readFileSync(join(root, 'index.json'), 'utf8')).flatMap(({ reference, files }) =>
      files.map(({ file }) => [join(root, file), join(root, reference)]),
    );
  },
  'over-exposed Empa': () => {
    const root = imagePath('over-test/empa');
    return readdirSync(root, { recursive: true })
      .filter((path) => /over\d\.jpg$/.test(path))
      .sort((a, b) => a.localeCompare(b))
      .map((path) => [join(root, path), join(root, path, '../ref.jpg')]);
  },
};
