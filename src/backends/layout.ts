import type { OnnxInfo } from './onnx/info';

/**
 * In its default layout, the runtime's WebGPU Conv silently gives wrong sums for 6, 9, 15, 18 and so on
 * input channels (https://github.com/microsoft/onnxruntime/issues/29651). The other layout is right.
 */
export function webGpuLayout({ nodes, initializers }: OnnxInfo): 'NHWC' | 'NCHW' {
  const shapes = new Map(initializers.map(({ name, shape }) => [name, shape]));
  const isAtRisk = nodes.some(({ operator, inputs }) => {
    if (operator !== 'Conv') return false;
    const channels = shapes.get(inputs[1])?.[1];
    return channels === undefined || (channels > 3 && channels % 3 === 0 && channels % 4 !== 0);
  });
  return isAtRisk ? 'NCHW' : 'NHWC';
}
