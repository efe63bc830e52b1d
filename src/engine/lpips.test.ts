import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { frameOfSamples } from '../formats/image/samples';
import { sourceFile } from '../formats/source-file';
import { readLegacyTorchFile } from '../models/checkpoints/torch-file';
import { BACKBONES } from '../models/lpips';
import { lpipsFiles, seeded } from '../testing/lpips-files';
import { nodePlatform } from '../testing/node-platform';
import { Lpips } from './lpips';

const picture = (seed) =>
  frameOfSamples(
    Uint8Array.from(seeded(40 * 48 * 3, seed), (value) => value * 256),
    { width: 48, height: 40, channels: 3, white: 255 },
  );
const fileOf = (bytes) => sourceFile({ path: 'weights.pth', blob: new Blob([bytes]) });

// What the package lpips 0.1.4 gives for the same weights and pictures.
test.each([
  ['alex', 0.9155416],
  ['vgg', 1.3106776],
])('LPIPS on %s is its authors’', async (network, expected) => {
  const lpips = new Lpips((await nodePlatform()).backend);
  const { backbone, linear } = lpipsFiles(network);
  expect(await lpips.take(fileOf(backbone))).toBe(true);
  expect(() => lpips.assertReady(network)).toThrow(`needs ${network}.pth`);
  expect(await lpips.take(fileOf(linear))).toBe(true);
  expect(await lpips.take(fileOf('no weights'))).toBe(false);
  expect(await lpips.distance(network, picture(1), picture(2))).toBeCloseTo(expected, 4);
  const tiny = { width: 8, height: 8, rgba: new Uint8Array(256) };
  await expect(lpips.distance(network, tiny, tiny)).rejects.toThrow('8×8 is too small');
});

test('a file that PyTorch saved in its older format reads, and is refused when cut short', async () => {
  const bytes = readFileSync('e2e/fixtures/legacy-linear.pth');
  const tensors = await readLegacyTorchFile(new Blob([bytes]));
  for (const [block, width] of BACKBONES.alex.widths.entries())
    expect(await tensors.get(`lin${block}.model.1.weight`).read()).toEqual(
      Float32Array.from(seeded(width, 50 + block)),
    );
  for (const length of [20, 300, 1200, bytes.length - 1])
    await expect(readLegacyTorchFile(new Blob([bytes.subarray(0, length)]))).rejects.toThrow(
      /damaged|cut short/,
    );
});
