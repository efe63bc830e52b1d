import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { UNWATCHED } from '../../contract/task';
import { blobsOf, drop } from '../../testing/drops';
import { png } from '../../testing/image-files';
import { scene } from '../../testing/synthetic';
import { recogniseResults } from './reading';
import { ResultSet } from './result-set';

const find = (paths, place, ...names) =>
  new ResultSet(
    'mine',
    paths.map((path) => ({ path })),
  ).find({ name: 'x', ...place }, names)?.path;

test.each([
  [['out/IMG 7.PNG'], 'img 7.jpg', 'out/IMG 7.PNG'],
  [['out/7_SwinIR.png', 'out/71_SwinIR.png'], '7.png', 'out/7_SwinIR.png'],
  [['out/7.png', 'out/7_error.png'], '0007.png', 'out/7.png'],
  [['out/frame_0012.png'], 'frame 12', 'out/frame_0012.png'],
  [['out/7_4x.png'], '7.png', 'out/7_4x.png'],
  [['out/imgs/7.png', 'out/loss.png', 'out/plots/psnr.png'], '7.png', 'out/imgs/7.png'],
  [['out/test/7.png', 'out/val/8.png'], '7.png', 'out/test/7.png'],
  [['out/test/7.png', 'out/val/7_net.png'], '7.png', undefined],
  [['out/gt/7.png', 'out/ours/pred_7.png'], '7.png', undefined],
  [['out/x/6.png', 'out/y/7.png'], '7.png', undefined],
  [['out/7_1.png'], '7.png', undefined],
  [['out/0.25.png', 'out/0.5.png'], '0.5.png', 'out/0.5.png'],
])('among %j, the result for %s is %s', (paths, name, expected) => {
  expect(find(paths, {}, name)).toBe(expected);
});

test('scenes that number their frames alike pair by their folders, or not at all', () => {
  const paths = ['mine/visual/Park/1.png', 'mine/visual/street/1.png'];
  expect(
    ['park', 'street', 'hall'].map((name) => find(paths, { path: `data/input/${name}` }, '1.png')),
  ).toEqual([...paths, undefined]);
  expect(() => find(['out/1_a.png', 'out/1_b.png'], {}, '1.png')).toThrow('several pictures for 1.png');
});

test('a CodaBench folder belongs to one pair, and only its predictions count', () => {
  const paths = ['l0', 'p0', 'n0', 'ev'].map((kind) => `g-low-normal-dark-clean/5_0_0_5_9_${kind}_net.png`);
  const see = { group: 'g', mapping: 'low-normal', input: 'dark', reference: 'clean' };
  expect(find(paths, { see }, '5_0_0_5_9.png')).toBe(paths[1]);
  expect(find(paths, { see: { ...see, reference: 'other' } }, '5_0_0_5_9.png')).toBeUndefined();
});

const folder = (name, gain, first = 0) =>
  Object.fromEntries(
    [0, 1, 2].map((index) => [`${name}/${index}.png`, png(scene(96, 72, { seed: first + index, gain }))]),
  );

test.each([
  ['restored pictures', { ...folder('mine', 0.9), 'mine/log.txt': 'done' }, ['mine']],
  ['two methods', { ...folder('a', 0.9), ...folder('b', 0.7) }, ['a', 'b']],
  ['a zip', { 'mine.zip': zipSync(folder('out', 0.9)) }, ['mine']],
  ['other scenes under the same names', folder('other', 0.9, 10), []],
  ['the input itself', folder('again', 0.1), []],
  ['a data set', { ...folder('set/low', 0.2), ...folder('set/high', 1) }, []],
  ['frames with events', { ...folder('mine', 0.9), 'mine/events.npy': 'x' }, []],
])('a drop of %s is results only if it is meant so', async (_, files, names) => {
  const { recording } = await drop({ ...folder('low', 0.1), ...folder('high', 1) });
  const sets = await recogniseResults({ files: blobsOf(files) }, recording, UNWATCHED);
  expect(sets.map(({ name }) => name)).toEqual(names);
});
