import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readOnnxInfo } from '../../backends/onnx/info';
import { ANY_IMAGE, onnx } from '../../testing/onnx-files';
import { parseManifest } from '../manifest';
import { draftOf, manifestOf } from './form';

const infoWith = (inputs) => readOnnxInfo(onnx({ inputs, nodes: [['Identity', ['x'], 'y']] }));
const manifestWith = (inputs, changes = {}) => {
  const info = infoWith(inputs);
  return parseManifest(manifestOf({ ...draftOf('My Net.onnx', info).form, ...changes }, 'My Net.onnx', info));
};

test('inputs are told apart by their shapes, in any order', () => {
  const manifest = manifestWith({ a: ['batch', 1], b: [1, 9, 'h', 'w'], x: ANY_IMAGE });
  expect(manifest).toMatchObject({
    id: 'my-net',
    brightnessRank: 2,
    events: { bins: 9 },
    recipe: { match: 'none' },
  });
  expect(manifest.stages[0].steps[0].inputs).toEqual([
    { name: 'x', value: 'image' },
    { name: 'b', value: 'voxels' },
    { name: 'a', value: 'brightness' },
  ]);
});

test('three bins are told from the image by name', () => {
  expect(draftOf('a.onnx', infoWith({ events: ANY_IMAGE, x: ANY_IMAGE })).form).toMatchObject({
    image: 'x',
    events: 'events',
    bins: 3,
  });
});

test('a model of one fixed size, without B, gets mean matching', () => {
  expect(manifestWith({ x: [1, 3, 40, 56] })).toMatchObject({
    fixedSize: { width: 56, height: 40 },
    recipe: { match: 'gain' },
  });
});

test('the size multiple is the deepest stride', () => {
  expect(
    draftOf('encode.onnx', readOnnxInfo(readFileSync('models/event-scam/encode.onnx'))).form.sizeMultiple,
  ).toBe(8);
});

test.each([
  [{ x: [1, 1, 'h', 'w'] }, {}, 'The image "x" is 1×1×?×?, and has to be 1×3×?×?'],
  [
    { x: ANY_IMAGE, v: [1, 5, 'h', 'w'] },
    { bins: 64 },
    'The event grid "v" is 1×5×?×?, and has to be 1×64×?×?',
  ],
  [{ x: ANY_IMAGE, b: [1, 7] }, {}, 'The B "b" is 1×7, and has to be 1×1'],
  [{ x: ANY_IMAGE, b: [1], c: [1] }, {}, 'The input "c" has to be exactly one of'],
])('wrong shapes are named: %j', (inputs, changes, message) => {
  expect(() => manifestWith(inputs, changes)).toThrow(message);
});

test('a cut or corrupted graph is described or refused', () => {
  const whole = readFileSync('e2e/fixtures/my-net.onnx');
  fc.assert(
    fc.property(fc.nat(1500), fc.nat(255), (at, value) => {
      expect(() => readOnnxInfo(whole.subarray(0, 5 * at))).toThrow('damaged or cut short');
      let outcome = 'described';
      try {
        draftOf('a.onnx', readOnnxInfo(Buffer.from(whole).fill(value, at, at + 1)));
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome).toMatch(/^described$|damaged or cut short/);
    }),
    { numRuns: 300 },
  );
});
