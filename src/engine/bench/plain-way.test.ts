import { readFileSync } from 'node:fs';
import { InferenceSession, Tensor } from 'onnxruntime-web';
import { expect, test } from 'vitest';
import { voxelise } from '../../events/voxels';
import { planesOf, wholeOf } from '../../imaging/frame';
import { SEE_NET_EVENTS } from '../../inference/manifest';
import { largestDifference, scene } from '../../testing/synthetic';
import { fuse } from './fuse';
import { plainVoxels } from './plain-way';
import { randomEvents } from './scene';

test('the plain way computes what the stages do', async () => {
  const frame = scene(32, 24, { gain: 0.1 });
  const events = randomEvents(4000, frame, 80_001);
  const grid = plainVoxels(events, frame);
  expect(largestDifference(grid, voxelise(events, SEE_NET_EVENTS, wholeOf(frame)))).toBe(0);

  const run = async (graphs) => {
    const values = {
      image: new Tensor(planesOf(frame, wholeOf(frame)), [1, 3, 24, 32]),
      voxels: new Tensor(grid, [1, 64, 24, 32]),
      brightness: new Tensor(Float32Array.of(0.4), [1, 1, 1, 1]),
    };
    for (const graph of graphs) {
      const session = await InferenceSession.create(graph);
      Object.assign(
        values,
        await session.run(Object.fromEntries(session.inputNames.map((name) => [name, values[name]]))),
      );
    }
    return values.output.data;
  };
  const stages = ['statistics', 'encode', 'decode'].map(
    (name) => new Uint8Array(readFileSync(`models/evlux/${name}.onnx`)),
  );
  const staged = await run(stages);
  expect(Math.max(...staged)).toBeGreaterThan(0.3);
  expect(largestDifference(await run([await fuse(stages)]), staged)).toBeLessThan(1e-5);
});
