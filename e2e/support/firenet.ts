import { readFileSync } from 'node:fs';
import { largestDifference } from '../../src/testing/synthetic';
import { dataPath, expect } from './app';

const AREA = 240 * 180;

export async function expectGoldenFireNet(app, order) {
  const file = (name) => readFileSync(dataPath(`video-models/${name}`));
  const golden = new Float32Array(Uint8Array.from(file('firenet-plus-slider_depth.f32')).buffer);
  await app.addModel({ 'firenet-plus.onnx': file('firenet-plus.onnx') }, { match: 'none' });
  await app.pick(dataPath('recordings/test/slider_depth'));
  for (const frame of order) {
    await app.call('set', { frame });
    const levels = Float32Array.from({ length: 3 * AREA }, (_, i) =>
      Math.min(Math.max(255 * golden[frame * AREA + Math.floor(i / 3)], 0), 255),
    );
    expect(largestDifference((await app.call('output')).rgb, levels), `frame ${frame}`).toBeLessThan(1);
  }
}
