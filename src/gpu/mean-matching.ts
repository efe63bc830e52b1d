import { MATCH_METHODS, MATCHING, type MatchMethod } from '../imaging/mean-matching';
import type { Gpu } from './gpu';
import histogramCode from './histogram.wgsl?raw';
import solveCode from './mean-matching.wgsl?raw';
import type { PassSource } from './pass';
import quantiseCode from './quantise.wgsl?raw';
import toneCode from './tone.wgsl?raw';

const HISTOGRAM: PassSource = { label: 'histogram', code: histogramCode, constants: MATCHING };
const METHODS = Object.fromEntries(MATCH_METHODS.map((method, index) => [method.toUpperCase(), index]));
const SOLVE: PassSource = {
  label: 'mean-matching',
  code: toneCode + solveCode,
  constants: { ...MATCHING, ...METHODS },
};
const QUANTISE: PassSource = { label: 'quantise', code: toneCode + quantiseCode };
export const MATCHING_PASSES = [HISTOGRAM, SOLVE, QUANTISE];

const TONE_BYTES = 24;
/** As many as a workgroup's packed counts can hold; see histogram.wgsl. */
const VALUES_PER_THREAD = 16;

/** The twin of `solveTone` in imaging/mean-matching.ts. The tone stays on the device. */
export function solveTone(
  gpu: Gpu,
  planes: GPUBuffer,
  area: number,
  method: MatchMethod,
  brightness: number,
): GPUBuffer {
  const count = 3 * area;
  const counts = gpu.zeros(8 * MATCHING.HISTOGRAM_BINS);
  const tone = gpu.acquire(TONE_BYTES);
  gpu.pass(HISTOGRAM).run(count / VALUES_PER_THREAD, { count }, [planes, counts]);
  gpu.pass(SOLVE).run(1, { count, brightness, method: MATCH_METHODS.indexOf(method) }, [counts, tone]);
  gpu.release(counts);
  return tone;
}

export function quantise(gpu: Gpu, planes: GPUBuffer, area: number, tone: GPUBuffer): GPUBuffer {
  const pixels = gpu.acquire(4 * area);
  gpu.pass(QUANTISE).run(area, { area }, [planes, tone, pixels]);
  return pixels;
}
