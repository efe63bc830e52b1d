import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseFrameList } from '../engine/jobs/frame-list';
import { frameKey } from '../formats/results/see-names';
import { evlux, scratchFolder } from '../testing/command';
import { png } from '../testing/image-files';
import { onnx } from '../testing/onnx-files';
import { seeRecording } from '../testing/see-files';
import { DATA, filesUnder, hasData, WITHOUT_DATA } from '../testing/shared-data';
import { scene } from '../testing/synthetic';

const scratch = (files) => scratchFolder(files, onTestFinished);
const meanOf = (path) =>
  decode(readFileSync(path)).data.reduce((sum, value, _, all) => sum + value / all.length / 255, 0);
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'hex')]);

test('restore reaches B, resumes, shares the frames among shards, and replaces only its own pictures', async () => {
  const at = scratch(seeRecording('in/frame_event', { frames: 5 }).files);
  const restore = (out, ...options) =>
    evlux('restore', at('in'), '--out', at(out), '--brightness', ...options);
  expect((await restore('whole', 0.3)).code).toBe(0);
  const names = readdirSync(at('whole'));
  expect(names.map((name) => meanOf(at('whole', name)))).toEqual(Array(5).fill(expect.closeTo(0.3, 2)));
  await restore('parts', 0.3, '--shard', '2/2');
  expect(readdirSync(at('parts'))).toEqual(names.slice(3));
  expect((await restore('parts', 0.3)).stderr).toMatch(/Wrote 3 pictures.*2 more were done/);
  expect(contents(at('parts'))).toEqual(contents(at('whole')));
  await restore('whole', 0.6);
  expect(meanOf(at('whole', names[0]))).toBeCloseTo(0.6, 2);

  const before = contents(at('in/frame_event'));
  const onto = await evlux('restore', at('in/frame_event'), '--out', at('in/frame_event'));
  expect(onto).toMatchObject({ code: 2, stderr: expect.stringContaining('also an input') });
  expect(contents(at('in/frame_event'))).toEqual(before);
  cpSync(at('in/frame_event'), at('copy'), { recursive: true });
  expect(await restore('copy', 0.3)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('did not write it'),
  });
  expect(contents(at('copy'))).toEqual(before);
});

test('a bare ONNX file runs, as the form says', async () => {
  const graph = onnx({ nodes: [['Add', ['x', 'x'], 'y']] });
  const at = scratch({ 'a.png': png(scene(40, 30, { gain: 0.2 })), 'double.onnx': graph });
  await evlux(
    'restore',
    at('a.png'),
    '--out',
    at('out'),
    '--model',
    at('double.onnx'),
    '--form',
    'match=none',
  );
  expect(meanOf(at('out/a.png'))).toBeCloseTo(2 * meanOf(at('a.png')), 6);
});

test.each([
  [['--brightness', '2'], 2, 'from 0 to 1'],
  [['--model', 'nothing'], 2, 'Built in are evlux'],
  [['--shard', '0/2'], 2, 'k from 1 to n'],
  [['--set', 'views=3'], 2, 'views must be 1, 4 or 8'],
  [['--choose', 'colour=red'], 2, 'no "colour" to choose'],
  [['missing.png'], 2, 'missing.png does not exist'],
  [['--brightness', 'reference'], 1, 'has no reference'],
  [['public/samples/box.webm'], 3, 'box.webm could not be read: video needs a browser'],
])('restore with %j exits with %i', async (options, code, message) => {
  const at = scratch({ 'a.png': png(scene(40, 30)) });
  const result = await evlux('restore', at('a.png'), '--out', at('out'), ...options);
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(existsSync(at('out'))).toBe(code === 3);
});

function seePair(group, input, reference, frames) {
  const [dark, lit] = [input, reference].map(
    (name, index) => seeRecording(`SEE/${group}/${name}/frame_event`, { frames, gain: index || 0.1 }).files,
  );
  const span = { start_timestamp: 0, end_timestamp: 9e15 };
  return {
    ...dark,
    ...lit,
    [`SEE/${group}/exposure_state.json`]: JSON.stringify({
      [input]: 'low-light',
      [reference]: 'normal-light',
    }),
    [`SEE/${group}/registrate_result.json`]: JSON.stringify({ [input]: span, [reference]: span }),
  };
}

test('restore writes SEE-600K’s normal-to-normal pairs too, and under one B names what it passes over', async () => {
  const span = { start_timestamp: 0, end_timestamp: 9e15 };
  const at = scratch({
    ...seePair('hall', 'dark', 'one', 2),
    ...seeRecording('SEE/hall/two/frame_event', { frames: 2, gain: 0.8 }).files,
    'SEE/hall/exposure_state.json': JSON.stringify({
      dark: 'low-light',
      one: 'normal-light',
      two: 'normal-light',
    }),
    'SEE/hall/registrate_result.json': JSON.stringify({ dark: span, one: span, two: span }),
  });
  const restore = (...options) => evlux('restore', at('SEE'), '--model', 'gain', '--out', ...options);
  await restore(at('all'));
  expect(readdirSync(at('all'))).toContain('hall-normal-normal-one-two');
  expect((await evlux('score', at('SEE'), '--results', at('all'))).code).toBe(0);
  expect((await restore(at('dark'), '--brightness', 0.4)).stderr).toMatch(/not for inputs: .*one.*two/);
});

test('submit takes frames 1, 11 and 21 of 25, in one run or in shards, and the zip scores as results', async () => {
  const at = scratch(seePair('hall', 'dark', 'clean', 25));
  const submit = (zip, ...options) => evlux('submit', at('SEE'), '--out', at(zip), ...options);
  const members = (zip) => unzipSync(readFileSync(at(zip)));
  expect((await submit('one.zip')).code).toBe(0);
  const stems = readdirSync(at('SEE/hall/dark/frame_event'))
    .filter((name) => name.includes('_0_0_'))
    .map(frameKey);
  const names = [1, 11, 21].map((frame) => `hall-low-normal-dark-clean/${stems[frame]}_p0_evlux.png`);
  expect(Object.keys(members('one.zip'))).toEqual(names);
  for (const options of [['--shard', '1/2'], ['--shard', '2/2'], []]) await submit('two.zip', ...options);
  expect(members('two.zip')).toEqual(members('one.zip'));
  expect(readdirSync(at())).toEqual(['SEE', 'one.zip', 'two.zip']);
  for (const every of [1, 10]) {
    const { code, stdout } = await evlux(
      'score',
      at('SEE'),
      '--results',
      at('one.zip'),
      '--every',
      every,
      '--json',
    );
    const scored = JSON.parse(stdout).frames.map(({ method, frame }) => `${method} ${frame}`);
    expect([code, scored]).toEqual([0, ['one 1', 'one 11', 'one 21']]);
  }
  rmSync(at('SEE/hall/exposure_state.json'));
  expect((await submit('three.zip')).code).toBe(1);
});

describe.skipIf(!hasData)(hasData ? 'on real data' : WITHOUT_DATA, () => {
  test('the authors’ list has 537 frames in 179 folders', () => {
    const folders = parseFrameList(readFileSync(join(DATA, 'see-net/SEE_gt_mini.txt'), 'utf8'));
    expect([folders.size, [...folders.values()].reduce((sum, { size }) => sum + size, 0)]).toEqual([
      179, 537,
    ]);
  });

  test.each([
    'aedat4/davis346_lab.aedat4',
    'derived/lab_dsec_blosc.h5',
    'derived/lab_dvs_msgs_lz4.bag',
    'frames+mat/esl-cups',
  ])('%s restores without a browser', async (path) => {
    const at = scratch({});
    const { code, stderr } = await evlux(
      'restore',
      join(DATA, 'events', path),
      '--out',
      at('out'),
      '--model',
      'complementary',
    );
    expect([code, stderr]).toEqual([0, expect.stringContaining('Wrote')]);
    expect(meanOf(filesUnder(at('out')).at(-1))).toBeCloseTo(0.45, 1);
  });
});
