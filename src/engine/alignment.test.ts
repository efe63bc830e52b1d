import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { NODE_CODECS } from '../cli/images';
import { UNWATCHED } from '../contract/task';
import { isMisfit } from '../contract/workbench';
import { decodeImage } from '../formats/image/decode';
import { setReaders } from '../formats/platform-readers';
import { drop, filesIn } from '../testing/drops';
import { movingScene, recordingOf } from '../testing/moving-scene';
import { NODE_READERS } from '../testing/node-platform';
import { DATA, hasData, WITHOUT_DATA } from '../testing/shared-data';
import { align } from './alignment';

it('finds nothing to shift in a simulated pan, and flags its inverted events', async () => {
  const scene = movingScene();
  const found = await align(recordingOf(scene), 0, true, UNWATCHED);
  expect(found).toMatchObject({ shiftX: 0, shiftY: 0, method: 'change' });
  expect(isMisfit(found)).toBe(false);
  const events = { ...scene.events, p: scene.events.p.map((polarity) => 1 - polarity) };
  expect(isMisfit(await align(recordingOf({ ...scene, events }), 0, false, UNWATCHED))).toBe(true);
});

setReaders({ ...NODE_READERS, decodeImage: (blob, page) => decodeImage(NODE_CODECS, blob, page) });

describe.skipIf(!hasData)(`real recordings (${WITHOUT_DATA})`, () => {
  const opened = async (path, choices) => (await drop(filesIn(join(DATA, path)), choices)).recording;

  it.each([
    ['edi-rotate', 3, -4, 0.3],
    ['esl-camerashake', -5, 2, -0.4],
    ['hsergb-example', 4, 3, 0.25],
  ])('%s: finds a planted shift of %i, %i pixels and %f frames', async (name, x, y, frames) => {
    const path = `recordings/train/${name}`;
    const { times } = await opened(path);
    const intervalUs = times[1] - times[0];
    const planted = { xShift: `${x}`, yShift: `${y}`, timeShift: `${(frames * intervalUs) / 1000}` };
    const found = await align(await opened(path, planted), 0, true, UNWATCHED);
    expect(Math.abs(found.shiftX + x)).toBeLessThanOrEqual(1);
    expect(Math.abs(found.shiftY + y)).toBeLessThanOrEqual(1);
    expect(Math.abs(found.shiftUs / intervalUs + frames)).toBeLessThanOrEqual(0.1);
    expect(found.agreement).toBeGreaterThan(found.agreementNow);
  });

  it('flags the events of another moment, and none of the test recordings', async () => {
    const isFlagged = async (path) => isMisfit(await align(await opened(path), 0, false, UNWATCHED));
    expect(await isFlagged('events/frames+txt/hdrev-real')).toBe(true);
    for (const name of readdirSync(join(DATA, 'recordings/test')))
      expect(await isFlagged(`recordings/test/${name}`), name).toBe(false);
  });
});
