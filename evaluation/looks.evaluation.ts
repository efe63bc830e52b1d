/** Writes pictures for judging by eye into the folder EVLUX_LOOKS. They are other people's data, so never the repository. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, isAbsolute, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { encodePng } from '../src/formats/image/writer';
import { meanOf } from '../src/imaging/frame';
import { DATA } from '../src/testing/shared-data';
import { MODEL, openRecording, recordingOf, restore } from './engine';
import { filesIn, imagePath, readClip } from './media';

const FOLDER = process.env.EVLUX_LOOKS;
const BRIGHTNESS = 0.4;
const VARIANTS = {
  '1-events-off': { model: MODEL, useEvents: false },
  '2-events-on': { model: MODEL },
  '3-edi': { model: 'edi' },
  '4-complementary': { model: 'complementary' },
};

async function writeLooks(name, recording) {
  const path = relative('.', FOLDER);
  if (!path.startsWith('..') && !isAbsolute(path))
    throw new Error('EVLUX_LOOKS must lie outside the repository.');
  mkdirSync(FOLDER, { recursive: true });
  const write = (variant, frame) => writeFileSync(join(FOLDER, `${name}-${variant}.png`), encodePng(frame));
  const frame = recording.frames.count >> 1;
  write('0-input', await recording.frames.read(frame));
  for (const [variant, changes] of Object.entries(VARIANTS).slice(0, recording.events ? 4 : 2)) {
    const { picture } = await restore(recording, { ...changes, frame, brightness: BRIGHTNESS });
    write(variant, picture);
    expect.soft(meanOf(picture), variant).toBeCloseTo(BRIGHTNESS, 1);
  }
}

describe.runIf(FOLDER)('looks', () => {
  test('recordings', async () => {
    for (const name of filesIn(join(DATA, 'recordings/look')).map((path) => basename(path)))
      await writeLooks(name, await openRecording(`look/${name}`));
  });

  test('dark clips', async () => {
    for (const path of filesIn(imagePath('dark-clips/arid'))) {
      const clip = readClip(path);
      await writeLooks(
        basename(path, '.mp4'),
        recordingOf(clip.length, (frame) => clip[frame]),
      );
    }
  });
});
