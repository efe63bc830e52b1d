/** What a graph's inputs and outputs are, going by their shapes. */
import type { OnnxInfo, Port, Shape } from '../../backends/onnx/info';
import type { Axes } from '../manifest';

/** A port's lengths by their meaning. One that the graph leaves open is undefined. */
export interface Layout {
  axes?: Axes;
  time?: number;
  channels?: number;
  height?: number;
  width?: number;
}

/** Whether it has rows and columns, unlike B or a vector. */
export function isMap({ shape }: Port): boolean {
  if (!shape) return true;
  return shape.length === 5 || (shape.length === 4 && !(shape[2] === 1 && shape[3] === 1));
}

/** No frame is as narrow as three pixels, and none has a fixed width with a free height. */
export function isChannelsLast({ inputs }: OnnxInfo): boolean {
  const isLast = ([, height, width, channels]: Shape): boolean =>
    channels !== undefined &&
    (height === undefined ? width === undefined : channels <= 5 && height > channels);
  return inputs.some((port) => port.shape?.length === 4 && isMap(port) && isLast(port.shape));
}

export function layoutOf({ shape = [] }: Port, channelsLast: boolean): Layout {
  const [, first, second, third, fourth] = shape;
  if (shape.length === 5) {
    const size = { height: third, width: fourth };
    return first === 3 && second !== 3
      ? { axes: 'NCTHW', channels: first, time: second, ...size }
      : { axes: 'NTCHW', time: first, channels: second, ...size };
  }
  return channelsLast
    ? { axes: 'NHWC', height: first, width: second, channels: third }
    : { channels: first, height: second, width: third };
}

/** How many colour frames a port holds, if it can hold any. */
export function framesIn(port: Port, channelsLast: boolean): number | undefined {
  const { axes, time = 3, channels = 3 } = layoutOf(port, channelsLast);
  if (!isMap(port) || channels % 3 !== 0) return undefined;
  return axes && axes !== 'NHWC' ? time : channels / 3;
}

const SHRINKING = /^(Conv|MaxPool|AveragePool|SpaceToDepth)$/;

/** How far the graph has shrunk the frame at each of its tensors. A Resize is taken to double it. */
export function stridesOf({ nodes }: OnnxInfo): Map<string, number> {
  const strides = new Map<string, number>();
  for (const { operator, inputs, outputs, stride } of nodes) {
    const before = operator === 'Shape' ? 1 : Math.max(1, ...inputs.map((name) => strides.get(name) ?? 1));
    const growth = /^(Resize|Upsample)$/.test(operator) ? 2 : stride;
    const after = SHRINKING.test(operator) ? before * stride : Math.max(before / growth, 1);
    for (const name of outputs) strides.set(name, Math.min(after, 256));
  }
  return strides;
}
