import { blankFrame, type Frame, mirror, type Size } from './frame';

/** Where the camera looks, in whole pixels. */
export interface Offset {
  x: number;
  y: number;
}

export function scaleSize({ width, height }: Size, scale: number): Size {
  return {
    width: Math.max(1, Math.floor(width * scale + 1e-6)),
    height: Math.max(1, Math.floor(height * scale + 1e-6)),
  };
}

/** Averages the source pixels under each pixel of a smaller frame. */
export function reduce(frame: Frame, size: Size): Frame {
  const result = blankFrame(size);
  const edge = (index: number, from: number, to: number): number => Math.floor((index * from) / to);
  for (let y = 0; y < size.height; y++) {
    const top = edge(y, frame.height, size.height);
    const bottom = Math.max(edge(y + 1, frame.height, size.height), top + 1);
    for (let x = 0; x < size.width; x++) {
      const left = edge(x, frame.width, size.width);
      const right = Math.max(edge(x + 1, frame.width, size.width), left + 1);
      for (let colour = 0; colour < 3; colour++) {
        let sum = 0;
        for (let v = top; v < bottom; v++) {
          for (let u = left; u < right; u++) sum += frame.rgba[(v * frame.width + u) * 4 + colour];
        }
        const mean = sum / ((bottom - top) * (right - left));
        result.rgba[(y * size.width + x) * 4 + colour] = Math.round(mean);
      }
    }
  }
  return result;
}

/** The frame as seen from `offset`, mirrored where the view leaves it. */
export function shift(frame: Frame, offset: Offset): Frame {
  const result = blankFrame(frame);
  const from = new Uint32Array(frame.rgba.buffer);
  const to = new Uint32Array(result.rgba.buffer);
  for (let y = 0; y < frame.height; y++) {
    const row = mirror(y + offset.y, frame.height) * frame.width;
    for (let x = 0; x < frame.width; x++) {
      to[y * frame.width + x] = from[row + mirror(x + offset.x, frame.width)];
    }
  }
  return result;
}

/** One value in `step` on both axes, of each of three planes. */
export function everyNth(from: Float32Array, size: Size, step: number): Size & { planes: Float32Array } {
  const [width, height] = [Math.ceil(size.width / step), Math.ceil(size.height / step)];
  const planes = new Float32Array(3 * width * height);
  for (let plane = 0, to = 0; plane < 3; plane++)
    for (let y = 0; y < size.height; y += step)
      for (let i = (plane * size.height + y) * size.width, end = i + size.width; i < end; i += step)
        planes[to++] = from[i];
  return { width, height, planes };
}
