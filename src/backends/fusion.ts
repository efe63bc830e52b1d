import type { OnnxInfo } from './onnx/info';

/** The runtime folds these into the Conv before them, or removes them, before it fuses. */
const FOLDED = ['BatchNormalization', 'Add', 'Mul', 'Identity', 'Dropout', 'Cast'];

/** A Conv with a fused Tanh calls WGSL's own `tanh`, which on Metal is NaN above about 44. A lone Tanh is safe. */
export function mayFuseTanh({ nodes }: OnnxInfo): boolean {
  const convolved = new Set<string>();
  for (const { operator, inputs, outputs } of nodes) {
    const followsConv = inputs.some((name) => convolved.has(name));
    if (operator === 'Tanh' && followsConv) return true;
    if (operator === 'Conv' || (followsConv && FOLDED.includes(operator))) convolved.add(outputs[0]);
  }
  return false;
}
