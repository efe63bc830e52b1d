import { blankFrame, type Frame, pixelsOf } from '../../imaging/frame';

/** By EXIF's orientation, from 1 to 8. */
export function upright(frame: Frame, orientation: number): Frame {
  if (!(orientation >= 2 && orientation <= 8)) return frame;
  const isTransposed = orientation >= 5;
  const mirrorsX = [2, 3, 7, 8].includes(orientation);
  const mirrorsY = [3, 4, 6, 7].includes(orientation);
  const { width, height } = frame;
  const turned = blankFrame(isTransposed ? { width: height, height: width } : frame);
  const deep = frame.deep && new Float32Array(frame.deep.length);
  const [from, to] = [pixelsOf(frame), pixelsOf(turned)];
  for (let y = 0; y < height; y++) {
    const row = mirrorsY ? height - 1 - y : y;
    for (let x = 0; x < width; x++) {
      const column = mirrorsX ? width - 1 - x : x;
      const source = y * width + x;
      const target = isTransposed ? column * height + row : row * width + column;
      to[target] = from[source];
      if (deep && frame.deep) for (let c = 0; c < 3; c++) deep[3 * target + c] = frame.deep[3 * source + c];
    }
  }
  return deep ? { ...turned, deep } : turned;
}

/** In place. */
export function swapRedAndBlue(frame: Frame): Frame {
  for (const values of [frame.rgba, frame.deep ?? []]) {
    const step = values === frame.rgba ? 4 : 3;
    for (let i = 0; i < values.length; i += step) {
      const red = values[i];
      values[i] = values[i + 2];
      values[i + 2] = red;
    }
  }
  return frame;
}
