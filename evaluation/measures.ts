import { rgbOf } from '../src/imaging/frame';

const LINEAR = Float64Array.from({ length: 256 }, (_, level) => {
  const value = level / 255;
  return value > 0.04045 ? ((value + 0.055) / 1.055) ** 2.4 : value / 12.92;
});
const compressed = (t) => (t > 0.008856 ? Math.cbrt(t) : 7.787 * t + 16 / 116);
/** A value from here on is as good as white. */
const WHITE = 250;

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean of each field. */
export function means(rows) {
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, mean(rows.map((row) => row[name]))]));
}

/** The mean of CIELAB's C*, under D65. */
export function chromaOf({ rgba }) {
  let sum = 0;
  for (let i = 0; i < rgba.length; i += 4) {
    const [r, g, b] = [LINEAR[rgba[i]], LINEAR[rgba[i + 1]], LINEAR[rgba[i + 2]]];
    const x = compressed((0.412453 * r + 0.35758 * g + 0.180423 * b) / 0.95047);
    const y = compressed(0.212671 * r + 0.71516 * g + 0.072169 * b);
    const z = compressed((0.019334 * r + 0.119193 * g + 0.950227 * b) / 1.08883);
    sum += Math.sqrt((500 * (x - y)) ** 2 + (200 * (y - z)) ** 2);
  }
  return sum / (rgba.length / 4);
}

/** Of all the colour values, from 0 to 1. */
export function percentileOf(frame, share) {
  const values = rgbOf(frame).sort();
  return values[Math.round(share * (values.length - 1))] / 255;
}

export function tonesOf(frame) {
  const values = rgbOf(frame);
  return {
    whiteShare: values.filter((value) => value >= WHITE).length / values.length,
    levels: new Set(values).size,
  };
}

export function greyOf(frame) {
  const rgba = frame.rgba.slice();
  for (let i = 0; i < rgba.length; i += 4)
    rgba.fill(Math.round(0.299 * rgba[i] + 0.587 * rgba[i + 1] + 0.114 * rgba[i + 2]), i, i + 3);
  return { ...frame, rgba };
}
