import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { npy } from '../../src/testing/array-files';
import { png } from '../../src/testing/image-files';
import { largestDifference, scene } from '../../src/testing/synthetic';
import { dataPath, expect } from './app';

export function denseOf({ channels, width, height, cells, values }) {
  const data = new Float32Array(channels * width * height);
  for (const [i, cell] of cells.entries()) data[cell] = values[i];
  return data;
}

export async function expectAuthorsVoxels(app) {
  const golden = unzipSync(readFileSync(dataPath('events/derived/see-layout-voxels.npz')));
  await app.pick(dataPath('events/derived/see-layout'));
  await app.call('set', { frame: 1 });
  for (const [member, spec] of [
    ['sign.npy', undefined],
    ['polarity_sum.npy', { rule: 'sum' }],
  ]) {
    const expected = new Int8Array(golden[member].slice(-64 * 260 * 346).buffer);
    const grid = await app.sparseVoxels(spec);
    expect(grid).toMatchObject({ channels: 64, height: 260, width: 346 });
    expect(grid.cells.length).toBeGreaterThan(60_000);
    expect(largestDifference(denseOf(grid), expected)).toBe(0);
  }
}

export async function expectZerosForDegenerateWindows(app) {
  for (const rows of [
    [],
    [[500, 3, 4, 1]],
    [
      [500, 3, 4, 1],
      [500, 9, 2, 0],
      [500, 5, 7, 1],
    ],
  ]) {
    await app.open({ 'a.png': png(scene(16, 12, { gain: 0.2 })), 'a.npy': npy(rows) });
    expect((await app.call('events')).t).toHaveLength(rows.length);
    for (const rule of ['sign', 'sum', 'bilinear'])
      expect((await app.sparseVoxels({ rule })).cells).toHaveLength(0);
    await app.call('set', { brightness: 0.5 });
    expect((await app.call('metrics')).mean).toBeCloseTo(0.5, 2);
  }
}
