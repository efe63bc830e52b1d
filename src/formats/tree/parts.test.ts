import { expect, test } from 'vitest';
import { Cancelled, UNWATCHED } from '../../contract/task';
import { blobsOf } from '../../testing/drops';
import { frame } from '../../testing/folder-files';
import { seeGroup } from '../../testing/see-files';
import { openDropped, openFiles } from '../open';
import { treeOfFiles } from './tree';

const GROUP = blobsOf(seeGroup('g'));
const groups = (count) =>
  Array.from({ length: count }, (_, index) =>
    GROUP.map(({ path, blob }) => ({ path: `root/arm/${index}${path.slice(1)}`, blob })),
  ).flat();

/** Counts the names and the files that are asked for. */
async function openCounted(files, choices = {}, task = UNWATCHED) {
  const inner = treeOfFiles(files);
  const asked = { names: 0, files: new Set() };
  const tree = {
    async list(folder, page) {
      const names = await inner.list(folder, page);
      asked.names += names.length;
      return names;
    },
    open: (path) => asked.files.add(path) && inner.open(path),
  };
  const opened = await openDropped({ files: [], choices, tree }, task);
  return { ...opened, asked, scene: opened.report.decisions.find(({ id }) => id === 'scene') };
}

test('a large root opens its first group and offers the others, whatever their number', async () => {
  const files = [...groups(1000), ...blobsOf({ 'root/README.md': '', 'root/about/paper.pdf': '%PDF' })];
  const { recording, scene, asked } = await openCounted(files);
  expect([recording.name, recording.reference.count]).toEqual(['root/arm/0/dark/frame_event', 3]);
  expect(scene.options.map(({ label }) => label).slice(2, 5)).toEqual([
    'root/arm/0/clean (normal-light)',
    'root/arm/1/…',
    'root/arm/2/…',
  ]);
  expect(
    [...asked.files].filter((path) => path.startsWith('root/arm') && !path.startsWith('root/arm/0/')),
  ).toEqual([]);
  expect(asked.names).toBeLessThan(files.length / 3);
});

test.each([
  ['/root/arm/250/', 'root/arm/250/dark/frame_event'],
  ['/root/arm/25/glare (high-light)', 'root/arm/25/glare/frame_event'],
])('the scene %s is listed when it is chosen', async (scene, name) => {
  expect((await openCounted(groups(300), { scene })).recording.name).toBe(name);
});

test('a job gets every scene once', async () => {
  const labels = [];
  for await (const { label } of (await openCounted(groups(260))).scenes(UNWATCHED)) labels.push(label);
  expect([labels.length, new Set(labels).size]).toEqual([780, 780]);
});

test('inputs stay with their references, however many they are', async () => {
  const blob = new Blob([frame()]);
  const files = ['input', 'GT'].flatMap((kind) =>
    Array.from({ length: 6000 }, (_, i) => ({ path: `set/${kind}/${i % 3}/${i}.png`, blob })),
  );
  const { recording } = await openCounted(files);
  expect([recording.frames.count, recording.reference.count]).toEqual([2000, 2000]);
});

test('one folder of 150,000 frames opens, in natural order', async () => {
  const blob = new Blob([frame()]);
  const files = Array.from({ length: 150_000 }, (_, i) => ({ path: `frames/${i}.png`, blob }));
  const { frames } = (await openFiles(files, {}, UNWATCHED)).recording;
  expect([frames.count, frames.name(10)]).toEqual([150_000, '10.png']);
});

test('listing can be cancelled before its first name', async () => {
  const tree = { list: () => expect.unreachable(), open: () => expect.unreachable() };
  const task = { step: () => Promise.reject(new Cancelled()) };
  await expect(openDropped({ files: [], choices: {}, tree }, task)).rejects.toThrow('Cancelled');
});
