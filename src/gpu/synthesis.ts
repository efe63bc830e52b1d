import {
  extentOfDifferences,
  type FrameDifference,
  MOST_PER_PIXEL,
  synthesisedTime,
} from '../events/synthesis';
import { assertSpanFits, type EventPart, type GpuEvents, newPart } from './events';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import code from './synthesis.wgsl?raw';

const SYNTHESIS: PassSource = { label: 'synthesis', code, constants: { MOST_PER_PIXEL } };

function synthesisePart(gpu: Gpu, difference: FrameDifference, origin: number): EventPart {
  const { before, after, range, step, count } = difference;
  const times = new Uint32Array((MOST_PER_PIXEL + 1) * MOST_PER_PIXEL);
  for (let each = 1; each <= MOST_PER_PIXEL; each++) {
    for (let index = 0; index < each; index++) {
      times[each * MOST_PER_PIXEL + index] = synthesisedTime(range, index, each) - origin;
    }
  }
  const inputs = [gpu.upload(before.rgba), gpu.upload(after.rgba), gpu.upload(times), gpu.zeros(4)];
  const part = newPart(gpu, count, origin);
  const pixels = before.width * before.height;
  gpu.pass(SYNTHESIS).run(pixels, { pixels, width: before.width, step }, [...inputs, part.store.buffer]);
  gpu.release(...inputs);
  return part;
}

/** The twin of events/synthesis.ts, for consecutive intervals. */
export function synthesise(gpu: Gpu, differences: FrameDifference[]): GpuEvents {
  const firing = differences.filter(({ count }) => count > 0);
  const { first, last } = extentOfDifferences(differences);
  assertSpanFits(first, last);
  return { parts: firing.map((difference) => synthesisePart(gpu, difference, first)), first, last };
}
