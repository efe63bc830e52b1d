import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { evlux, scratchFolder, startEvlux } from '../testing/command';
import { png } from '../testing/image-files';
import { lpipsFiles } from '../testing/lpips-files';
import { seeGroup } from '../testing/see-files';
import { DATA, hasData, WITHOUT_DATA } from '../testing/shared-data';
import { scene } from '../testing/synthetic';
import { identityOf, listFiles } from './files';
import { fetchFile } from './lpips-weights';

const scratch = (files) => scratchFolder(files, onTestFinished);
const frames = (folder, count, options) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, shift) => [
      `${folder}/${shift}.png`,
      png(scene(96, 72, { shift, ...options })),
    ]),
  );
const clip = (count) => ({ ...frames('set/low', count, { gain: 0.1 }), ...frames('set/high', count) });

async function scored(...args) {
  const { code, stdout, stderr } = await evlux('score', ...args, '--json');
  return { code, stderr, ...JSON.parse(stdout || '{}') };
}

test.skipIf(!hasData)(
  `a folder of results scores what scikit-image gives it (${WITHOUT_DATA} if skipped)`,
  async () => {
    const lol = join(DATA, 'images/pairs-test/lol-eval15');
    const { code, methods } = await scored(lol, '--results', join(lol, 'low'));
    expect(code).toBe(0);
    const [psnr, ssim, l1] = [7.773328137, 0.191404621, 0.391367338].map((value) => expect.closeTo(value, 7));
    expect(methods).toMatchObject([{ name: 'low', frames: 15, psnr, ssim, l1 }]);
  },
);

test('two shards merged equal one run, and so does a run that was killed and resumed', async () => {
  const at = scratch(clip(40));
  const run = [at('set'), '--model', 'evlux', '--model', 'curve', '--metric', 'warping'];
  const whole = await evlux('score', ...run, '--json');
  expect(
    JSON.parse(whole.stdout).frames.filter(({ flicker, warping }) => flicker > 0 && warping > 0),
  ).toHaveLength(78);

  for (const shard of ['2/2', '1/2'])
    expect((await evlux('score', ...run, '--out', at('a'), '--shard', shard)).code).toBe(0);
  const merged = await evlux('score', ...run, '--out', at('a'), '--json');
  expect([merged.stdout, merged.stderr.includes('Scoring')]).toEqual([whole.stdout, false]);
  expect(readdirSync(at('a'))).toEqual(
    expect.arrayContaining(['scores.csv', 'mappings.tex', 'groups.md', 'differences.csv']),
  );

  const child = startEvlux('score', ...run, '--out', at('b'));
  const journal = () => at('b/journal', readdirSync(at('b/journal'))[0]);
  await vi.waitFor(() => expect(readFileSync(journal(), 'utf8').split('\n').length).toBeGreaterThan(3), {
    timeout: 30_000,
    interval: 2,
  });
  child.kill('SIGKILL');
  await once(child, 'close');
  writeFileSync(journal(), readFileSync(journal()).subarray(0, -20));
  const resumed = await evlux('score', ...run, '--out', at('b'), '--json');
  expect([resumed.stdout, resumed.stderr.includes('Scoring')]).toEqual([whole.stdout, true]);

  const changed = await scored(...run, '--out', at('b'), '--set', 'match=gamma');
  expect(changed.methods[1].psnr).not.toBe(JSON.parse(whole.stdout).methods[1].psnr);
});

test('what restore writes scores as the model does, and WebAssembly agrees with the native runtime', async () => {
  const at = scratch({ ...seeGroup('SEE/hall'), ...seeGroup('SEE/office') });
  expect((await evlux('restore', at('SEE'), '--out', at('mine'))).code).toBe(0);
  const { code, methods, stderr } = await scored(at('SEE'), '--model', 'evlux', '--results', at('mine'));
  expect([code, stderr]).toEqual([0, expect.stringContaining('native')]);
  expect(methods[1]).toMatchObject({ name: 'mine', frames: 12, psnr: methods[0].psnr });
  const wasm = await scored(at('SEE'), '--runtime', 'wasm', '--ablate');
  expect(wasm.methods[0].psnr).toBeCloseTo(methods[0].psnr, 2);
  expect(new Set(wasm.methods.map(({ psnr }) => psnr)).size).toBe(5);
  expect(wasm.averages.psnr['evlux minus evlux, no events'].report.interval).toHaveLength(2);
});

test('missing, stray, resized and unclear results are named, and the exit code says so', async () => {
  const at = scratch({
    ...clip(4),
    ...frames('part', 2),
    'part/99.png': png(scene(96, 72)),
    'part/2.png': png(scene(48, 36)),
    ...frames('two/low/a', 2, { gain: 0.1 }),
    ...frames('two/high/a', 2),
    ...frames('two/low/b', 2, { gain: 0.1 }),
    ...frames('two/high/b', 2),
    ...frames('b', 2),
  });
  const part = await scored(at('set'), '--results', at('part'), '--model', 'gain');
  expect([part.code, part.methods.map((method) => method.frames)]).toEqual([3, [2, 2]]);
  expect(part.stderr).toMatch(/part lacks 1 frame of set\/low: 3.png.*part\/99.png.*part\/2.png is 48×36/s);
  const unclear = await scored(at('two'), '--results', at('b'));
  expect(unclear.frames.map(({ take }) => take)).toEqual(['two/low/b', 'two/low/b']);
  expect(unclear.stderr).toContain('give each scene a folder');
});

test('an input or reference that is saved beside the results never scores as them', async () => {
  const [input, output] = [0.1, 0.9].map((gain) => png(scene(96, 72, { shift: 0, gain })));
  const at = scratch({
    ...clip(1),
    'a/low/0.png': input,
    'a/enhanced/0.png': output,
    'b/0.png': png(scene(96, 72, { shift: 0 })),
    'b/0_out.png': output,
    'c/input/0.png': input,
    'c/output/0.png': output,
    'e/0.png': png(scene(96, 72, { shift: 0, gain: 0.11 })),
    'e/0_out.png': output,
    'd/0.png': output,
    'd/0_input.png': input,
  });
  for (const [folder, code, text] of [
    ['a', 1, 'a/low/0.png is a copy of the input, so the result may be a/enhanced/0.png'],
    ['b', 1, 'b/0.png is a copy of the reference, so the result may be b/0_out.png'],
    ['c', 1, 'It has c/input/0.png, c/output/0.png, but in no folder'],
    ['e', 1, 'e/0.png is a copy of the input'],
    ['d', 0, 'for no frame: d/0_input.png'],
  ])
    expect(await scored(at('set'), '--results', at(folder))).toMatchObject({
      code,
      stderr: expect.stringContaining(text),
    });
});

test('Degrade films each of several stills, and takes no notice of references', async () => {
  const stills = (folder, ...seeds) =>
    seeds.map((seed) => [`${folder}/${seed}.png`, png(scene(48, 36, { seed }))]);
  const at = scratch(Object.fromEntries([...stills('set/low', 1, 2, 3), ...stills('set/high', 1)]));
  const { code, frames: rows } = await scored(
    at('set'),
    '--model',
    'gain',
    '--degrade',
    'stops=-3',
    '--every',
    24,
  );
  expect([code, rows.map(({ name }) => name)]).toEqual([0, ['1.png', '2.png', '3.png']]);
});

test('a frame without a reference is named, and is restored if B is given', async () => {
  const at = scratch({ ...frames('set/low', 3, { gain: 0.1 }), ...frames('set/high', 2) });
  const { code, skipped } = await scored(at('set'), '--model', 'gain');
  expect([code, skipped]).toEqual([3, ['set/low: 1 frame with no reference: 2.png.']]);
  const restored = await evlux(
    'restore',
    at('set'),
    '--model',
    'gain',
    '--brightness',
    0.4,
    '--out',
    at('out'),
  );
  expect([restored.code, readdirSync(at('out'))]).toEqual([0, ['0.png', '1.png', '2.png']]);
});

test('--out holds only the last run’s tables, which are no input even within the data set', async () => {
  const at = scratch({ ...clip(1), ...frames('Gain', 1) });
  const run = [at('set'), '--out', at('set'), '--model', 'gain'];
  const { methods } = await scored(...run, '--results', at('Gain'));
  expect(new Set(methods.map(({ label }) => label)).size).toBe(2);
  expect(readdirSync(at('set'))).toContain('differences.tex');
  const { code, notes } = await scored(...run, '--metric', 'warping');
  expect([code, notes]).toEqual([0, [expect.stringContaining('There is no warping')]]);
  expect(readdirSync(at('set'))).not.toContain('differences.tex');
});

test('a change to any one of many files makes another run', () => {
  const at = scratch(Object.fromEntries(Array.from({ length: 2100 }, (_, name) => [`${name}.txt`, ''])));
  const files = listFiles([at()]);
  const identities = files.slice(0, 4).map(({ blob }) => {
    writeFileSync(blob.path, 'changed');
    return identityOf(files);
  });
  expect(new Set(identities).size).toBe(4);
});

test('LPIPS takes its weights from a folder, and names them when they are missing', async () => {
  const { backbone, linear } = lpipsFiles('alex');
  const at = scratch({ ...clip(1), 'w/a.safetensors': backbone, 'w/b.safetensors': linear });
  const run = [at('set'), '--model', 'gain', '--metric', 'lpips-alex', '--weights'];
  expect((await scored(...run, at('w'))).methods[0]['lpips-alex']).toBeGreaterThan(0);
  expect(await scored(...run, at('none'))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/alexnet-owt.*--fetch/),
  });
});

test('a download is kept only if it has the published hash', async () => {
  const server = createServer(({ url }, response) =>
    response.writeHead(url === '/gone' ? 404 : 200).end(url),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const at = scratch({});
  const hash = createHash('sha256').update('/good').digest('hex').slice(0, 8);
  const get = (name) =>
    fetchFile({ url: `http://127.0.0.1:${server.address().port}/${name}`, hash }, at(name));
  await get('good');
  await expect(get('altered')).rejects.toThrow('its hash differs');
  await expect(get('gone')).rejects.toThrow('status 404');
  expect(readdirSync(at())).toEqual(['good']);
});
