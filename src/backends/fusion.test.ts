import { expect, test } from 'vitest';
import { onnx } from '../testing/onnx-files';
import { mayFuseTanh } from './fusion';
import { readOnnxInfo } from './onnx/info';

test.each([
  [['Conv', 'Tanh'], true],
  [['Conv', 'BatchNormalization', 'Mul', 'Tanh'], true],
  [['Conv', 'Clip', 'Tanh'], false],
  [['Tanh', 'Conv', 'Relu'], false],
])('%j may fuse a Tanh: %s', (operators, mayFuse) => {
  const nodes = operators.map((operator, index) => [operator, [`v${index}`], `v${index + 1}`]);
  expect(mayFuseTanh(readOnnxInfo(onnx({ nodes })))).toBe(mayFuse);
});
