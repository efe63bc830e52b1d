import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { npy } from '../../src/testing/array-files';
import { seededWeights } from '../../src/testing/checkpoint-files';
import { png } from '../../src/testing/image-files';
import { largestDifference, paint } from '../../src/testing/synthetic';
import { dataPath } from './app';

export const [WIDTH, HEIGHT] = [34, 26];
const AREA = WIDTH * HEIGHT;
const BIN_US = 100;

/** A golden case as files: its image, and events whose grid is its grid. `unit` is one event's worth. */
export function goldenCase(folder, unit) {
  const members = unzipSync(readFileSync(dataPath(`${folder}/golden.npz`)));
  const floats = (name, count) => new Float32Array(members[`${name}.npy`].slice(-4 * count).buffer);
  const image = floats('image', 3 * AREA);
  // The window's first event is cancelled by the second, and its last falls in no bin.
  const rows = [
    [0, 0, 0, 1],
    [0, 0, 0, 0],
  ];
  for (const [cell, value] of floats('voxel', 64 * AREA).entries()) {
    const event = [
      Math.floor(cell / AREA) * BIN_US + 50,
      cell % WIDTH,
      Math.floor((cell % AREA) / WIDTH),
      Number(value > 0),
    ];
    rows.push(...Array(Math.round(Math.abs(value) / unit)).fill(event));
  }
  rows.push([64 * BIN_US, 0, 0, 1]);
  const frame = paint(WIDTH, HEIGHT, (x, y) =>
    [0, 1, 2].map((colour) => Math.round(255 * image[colour * AREA + y * WIDTH + x])),
  );
  return {
    frame,
    rows,
    files: { 'a.png': png(frame), 'a.npy': npy(rows) },
    prompts: [...floats('B', 3)],
    outputs: floats('outputs', 9 * AREA),
  };
}

export async function largestGoldenError(app, { prompts, outputs }) {
  const errors = [];
  for (const [index, brightness] of prompts.entries()) {
    await app.call('set', { brightness, views: 1 });
    errors.push(
      largestDifference(
        (await app.call('rawOutput')).data,
        outputs.subarray(3 * AREA * index, 3 * AREA * (index + 1)),
      ),
    );
  }
  console.log(`    Largest error against the golden case: ${Math.max(...errors).toExponential(1)}`);
  return Math.max(...errors);
}

export function evlcdGoldenWeights() {
  const lines = readFileSync(dataPath('evlcd/state-dict.tsv'), 'utf8').trim().split('\n').slice(1);
  return seededWeights(
    lines.map((line) => line.split('\t')).map(([key, shape]) => [key, shape.split('x').map(Number)]),
  );
}
