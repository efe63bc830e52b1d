/** Writes pictures for judging by eye into the folder EVLUX_LOOKS. They are other people's data, so never the repository. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodePng } from '../src/formats/image/writer';
import { meanOf } from '../src/imaging/frame';
import { DATA } from '../src/testing/shared-data';
import { MODEL, restored } from './command';
import { filesIn, imagePath, readPicture } from './media';
import { clipSet } from './sets';

const FOLDER = process.env.EVLUX_LOOKS;
const BRIGHTNESS = 0.4;
const VARIANTS = {
  '1-events-off': [MODEL, '--no-events'],
  '2-events-on': [MODEL],
  '3-edi': ['edi'],
  '4-complementary': ['complementary'],
};

async function writeLooks(name, folder, frames, variants) {
  const path = relative('.', FOLDER);
  if (!path.startsWith('..') && !isAbsolute(path))
    throw new Error('EVLUX_LOOKS must lie outside the repository.');
  mkdirSync(FOLDER, { recursive: true });
  const write = (variant, frame) => writeFileSync(join(FOLDER, `${name}-${variant}.png`), encodePng(frame));
  const frame = filesIn(frames).length >> 1;
  write('0-input', await readPicture(filesIn(frames)[frame]));
  for (const [variant, options] of Object.entries(VARIANTS).slice(0, variants)) {
    const picture = (await restored(folder, ...options, '--brightness', BRIGHTNESS))[frame];
    write(variant, picture);
    expect.soft(meanOf(picture), variant).toBeCloseTo(BRIGHTNESS, 1);
  }
}

describe.runIf(FOLDER)('looks', () => {
  test('recordings', async () => {
    for (const folder of filesIn(join(DATA, 'recordings/look')))
      await writeLooks(basename(folder), folder, join(folder, 'frames'), 4);
  });

  test('dark clips', async () => {
    for (const path of filesIn(imagePath('dark-clips/arid'))) {
      const folder = await clipSet(path);
      await writeLooks(basename(path, '.mp4'), folder, folder, 2);
    }
  });
});
