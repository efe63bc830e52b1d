import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { reading } from '../../formats/errors';
import { join } from '../../testing/bytes';
import { parameterRows, safetensors, seededWeights, torchCheckpoint } from '../../testing/checkpoint-files';
import { bundledModels } from '../../testing/node-platform';
import { Call, Global, unpickle } from './pickle';
import { recognise } from './recognise';
import { readSafetensors } from './safetensors';
import { readTorchFile } from './torch-file';

async function contentsOf(stateDict) {
  const entries = [...stateDict].map(async ([key, tensor]) => [key, [...(await tensor.read())]]);
  return Object.fromEntries(await Promise.all(entries));
}

test.each([2, 5])(
  "PyTorch's own file, in pickle protocol %i, gives its weights whatever else it holds",
  async (protocol) => {
    const stateDict = await readTorchFile(new Blob([readFileSync(`e2e/fixtures/awkward-${protocol}.pth`)]));
    expect(stateDict.get('transposed').shape).toEqual([6, 4]);
    expect(await contentsOf(stateDict)).toEqual({
      plain: Array.from({ length: 24 }, (_, i) => i),
      view: [5, 6, 7, 8],
      transposed: Array.from({ length: 24 }, (_, i) => 6 * (i % 4) + (i >> 2)),
      half: [1.5, -0.25, 2 ** -20],
      bfloat: [3, -0.5],
      parameter: [7],
    });
  },
);

test('a call in a pickle stays a description of a call', () => {
  const loaded = unpickle(join('\x80\x02cbuiltins\nprint\nX\x02\0\0\0hi\x85R.'));
  expect(loaded).toBeInstanceOf(Call);
  expect([loaded.callee, loaded.args]).toEqual([new Global('builtins.print'), ['hi']]);
});

describe.each([
  ['a PyTorch zip', torchCheckpoint, readTorchFile],
  ['safetensors', safetensors, readSafetensors],
])('%s', (_, write, read) => {
  test('round-trips', async () => {
    const shapes = fc.array(fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 4 }), {
      minLength: 1,
      maxLength: 5,
    });
    await fc.assert(
      fc.asyncProperty(shapes, async (list) => {
        const weights = seededWeights(list.map((shape, index) => [`layer.${index}`, shape]));
        const expected = Object.fromEntries(weights.map(({ key, values }) => [key, [...values]]));
        expect(await contentsOf(await read(new Blob([write(weights)])))).toEqual(expected);
      }),
    );
  });

  test('cut anywhere is refused, and corrupted is read or refused', async () => {
    const whole = join(
      write(
        seededWeights([
          ['a', [2, 3]],
          ['b', [4]],
        ]),
      ),
    );
    const outcome = (bytes) =>
      reading('file', () => read(new Blob([bytes]))).then(
        () => 'read',
        (error) => error.message,
      );
    await fc.assert(
      fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, value) => {
        expect(await outcome(whole.subarray(0, at))).toMatch(/^file could not be read: it/);
        expect(await outcome(Buffer.from(whole).fill(value, at, at + 1))).toMatch(
          /^read$|^file could not be read: it/,
        );
      }),
      { numRuns: 300 },
    );
  });
});

describe('recognition', () => {
  const architectures = bundledModels()
    .filter(({ manifest }) => manifest.checkpoint)
    .map(({ manifest }) => ({
      manifest,
      files: { graph: async (file) => readFileSync(`models/${manifest.id}/${file}`) },
    }));
  const recogniseRows = (rows) =>
    recognise(new Map(rows.map(([key, shape]) => [key, { shape }])), architectures);
  const seeNet = parameterRows('see-net-paper');

  test.each([
    ['see-net-paper', 1_894_080],
    ['see-net-wide', 3_378_368],
    // The published 15,851,138, less the edge heads that only training uses.
    ['evlcd-paper', 15_851_138 - 3 * (48 * 48 * 9 + 49)],
  ])('%s is known by its keys and shapes', async (id, parameters) => {
    const { architecture, weights } = await recogniseRows(parameterRows(id));
    const count = [...weights.values()].reduce((sum, { shape }) => sum + shape.reduce((a, b) => a * b), 0);
    expect([architecture.manifest.id, count]).toEqual([id, parameters]);
  });

  test.each([
    [
      '32 bins',
      seeNet.map(([key, shape]) => [key, key.endsWith('event_head.0.weight') ? [96, 128, 1, 1] : shape]),
      /SEE-Net, but .*event_head\.0\.weight \(96×128×1×1, not 96×160×1×1\)/,
    ],
    [
      'the other decoder',
      seeNet.map(([key, shape]) => [key.replace(/(decoder\.\d)/, '$1.conv'), shape]),
      /lacks inr_decoder\.decoder\.0\.weight.*also has inr_decoder\.decoder\.0\.conv/,
    ],
    ['an extra layer', [...seeNet, ['module.refine.weight', [3]]], /also has refine\.weight/],
    ['another network', [['conv1.weight', [3]]], /its keys are conv1\.weight, which fit none/],
  ])('%s is refused with what differs, and the guide', async (_, rows, message) => {
    await expect(recogniseRows(rows)).rejects.toThrow(message);
    await expect(recogniseRows(rows)).rejects.toThrow('docs/own-model.md');
  });
});
