import { readFileSync } from 'node:fs';
import { npy } from '../../src/testing/array-files';
import { parameterRows, safetensors, seededWeights } from '../../src/testing/checkpoint-files';
import { png } from '../../src/testing/image-files';
import { largestDifference, randomRows, scene } from '../../src/testing/synthetic';
import { expect, startApp, test } from '../support/app';

// One round on a few windows. The golden case itself is in e2e/slow.
test('SEE-Net matches the CPU path within 1e-4', { tag: '@slow' }, async ({ browser }) => {
  const events = npy(randomRows(500, { width: 7, height: 6 }));
  const checkpoint = safetensors(seededWeights(parameterRows('see-net-paper')));
  const results = [];
  for (const backend of ['webgpu', 'cpu']) {
    const app = await startApp(await browser.newPage(), { backend });
    await app.open({ 'a.npy': events, 'see.safetensors': checkpoint });
    await app.call('setRounds', (await app.call('info')).model, 1);
    await app.open({ 'a.png': png(scene(7, 6)), 'a.npy': events });
    await app.call('set', { brightness: 0.4 });
    expect(await app.call('info')).toMatchObject({ backend, model: expect.stringContaining('see-net') });
    results.push((await app.call('rawOutput')).data);
    await app.page.close();
  }
  expect(largestDifference(...results)).toBeLessThan(1e-4);
});

test("a user's graph, with four views, mirrored padding, a range and a shift, matches the CPU path", {
  tag: '@slow',
}, async ({ browser }) => {
  const manifest = {
    formatVersion: 1,
    id: 'mine',
    name: 'Mine',
    provenance: { weights: 'user', description: '' },
    events: { rule: 'sum', bins: 5, window: 'around', padding: 'mirror' },
    brightnessRank: 1,
    range: [-1, 1],
    fixedSize: { width: 32, height: 24 },
    stages: [{ graph: 'my-net.onnx', inputs: ['image', 'voxels', 'brightness'], outputs: ['output'] }],
    output: 'output',
    recipe: { match: 'shift', views: 4 },
  };
  const results = [];
  for (const backend of ['webgpu', 'cpu']) {
    const app = await startApp(await browser.newPage(), { backend });
    await app.open({
      'model.json': JSON.stringify(manifest),
      'my-net.onnx': readFileSync('e2e/fixtures/my-net.onnx'),
      'a.png': png(scene(45, 21)),
      'a.npy': npy(randomRows(2000, { width: 45, height: 21 })),
    });
    await app.call('set', { brightness: 0.25 });
    expect(await app.call('info')).toMatchObject({ backend, model: 'mine' });
    results.push({ raw: (await app.call('rawOutput')).data, rgb: (await app.call('output')).rgb });
    await app.page.close();
  }
  expect(largestDifference(results[0].raw, results[1].raw)).toBeLessThan(1e-5);
  expect(largestDifference(results[0].rgb, results[1].rgb)).toBeLessThanOrEqual(1);
});
