import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readOnnxInfo } from '../../backends/onnx/info';
import { ANY_IMAGE, onnx } from '../../testing/onnx-files';
import { parseManifest } from '../manifest';
import { draftOf } from './draft';
import { manifestOf } from './form-manifest';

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

test('until the graph has been tried, the size multiple is its deepest stride', () => {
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

const MAP = (channels) => [1, channels, 'h', 'w'];

test.each([
  [
    { frame0: ANY_IMAGE, frame1: ANY_IMAGE, frame2: ANY_IMAGE },
    {},
    'frame1',
    '',
    { frame0: 'image-1', frame2: 'image+1' },
  ],
  [
    { prev2: ANY_IMAGE, prev1: ANY_IMAGE, cur: ANY_IMAGE },
    {},
    'cur',
    '',
    { prev2: 'image-2', prev1: 'image-1' },
  ],
  [{ a: ANY_IMAGE, b: ANY_IMAGE }, {}, 'a', 'b', {}],
  [{ input: MAP(5) }, {}, '', 'input', {}],
  [{ x: ANY_IMAGE, events: MAP(5) }, { events_out: MAP(5) }, 'x', 'events', {}],
  [
    { x: MAP(5), h0: MAP(8), c0: MAP(8) },
    { c0_out: MAP(8), h0_out: MAP(8) },
    '',
    'x',
    { h0: 'state h0_out', c0: 'state c0_out' },
  ],
  [{ x: ANY_IMAGE, voxels: MAP(5), feat: MAP(8) }, { z: MAP(8) }, 'x', 'voxels', { feat: 'state z' }],
])('the roles of %j with the outputs %j', (inputs, outputs, image, events, roles) => {
  const info = readOnnxInfo(onnx({ inputs, outputs: { y: ANY_IMAGE, ...outputs }, nodes: [] }));
  const { form } = draftOf('a.onnx', info);
  expect([form.image, form.events, form.roles, form.output]).toEqual([image, events, roles, 'y']);
});

test.each([
  [{ state: { shapes: { h: [1, 'height/0'] } } }, 'A length is a number'],
  [{ state: { shapes: { h: [1] } } }, 'No stage writes the state "h"'],
  [{ state: { shapes: { image: [1] } }, output: 'image' }, 'A state cannot be called "image"'],
  [{ output: 'image+1' }, 'reads "image+1", which nothing provides'],
  [{ output: 'exposure' }, 'reads "exposure", which nothing provides'],
  [{ events: { rule: 'anchored', bins: 5, window: 'around' } }, 'an even number of bins'],
  [{ events: { rule: 'sum', bins: 4, window: 'around', counts: true } }, 'Only the rule "anchored"'],
])('a model.json with %j is refused', (changes, message) => {
  expect(() => parseManifest({ ...manifestWith({ x: ANY_IMAGE }), ...changes })).toThrow(message);
});
