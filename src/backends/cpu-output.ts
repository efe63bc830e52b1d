import { type Frame, planesOf, type Size, wholeOf } from '../imaging/frame';
import {
  type Histogram,
  histogramOf,
  levelHistogram,
  quantise,
  quantiseLevels,
  type Tone,
  toneFor,
  UNCHANGED,
} from '../imaging/mean-matching';
import { everyNth } from '../imaging/resample';
import { pasteTile } from '../imaging/tiles';
import { blendTile, changesNothing } from '../imaging/views';
import type { Output } from './backend';
import { dataOf } from './value';

export function cpuOutput(size: Size): Output {
  let planes: Float32Array<ArrayBuffer> | undefined;
  /** What the planes would hold, if that is a frame's own 8-bit values. */
  let levels: Frame | undefined;
  let histogram: Histogram | undefined;
  let tone: Tone = UNCHANGED;
  let finished: Frame | undefined;
  const memory = (): Float32Array<ArrayBuffer> => (planes ??= new Float32Array(3 * size.width * size.height));
  const count = (): Histogram => (histogram ??= levels ? levelHistogram(levels) : histogramOf(memory()));
  const picture = (): Frame =>
    (finished ??= levels ? quantiseLevels(levels, tone) : quantise(memory(), size, tone));
  return {
    blend(value, tile, blending) {
      levels = histogram = finished = undefined;
      if (changesNothing(blending) && !blending.adds) pasteTile(dataOf(value), tile, memory(), size);
      else blendTile(dataOf(value), tile, memory(), size, blending);
    },
    takeLevels(frame) {
      if (frame !== levels) [levels, histogram] = [frame, undefined];
    },
    planes: () => Promise.resolve(levels ? planesOf(levels, wholeOf(size), memory()) : memory()),
    finish(method, brightness) {
      finished = undefined;
      tone = toneFor(count, method, brightness);
    },
    draw(step = 1) {
      if (step === 1 || levels) return picture();
      const small = everyNth(memory(), size, step);
      return quantise(small.planes, small, tone);
    },
    read: () => Promise.resolve(picture()),
    release: () => undefined,
  };
}
