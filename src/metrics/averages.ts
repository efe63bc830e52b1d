/** The SEE Challenge's ways of averaging frames' scores, and how sure those averages are. */
import { hash } from '../imaging/random';

export const MAPPINGS = ['low-normal', 'high-normal', 'normal-normal'] as const;
export type Mapping = (typeof MAPPINGS)[number];

const RESAMPLES = 2000;

export interface Sample {
  /** Frames of one scene are alike, so the bootstrap draws whole scenes. */
  scene: string;
  mapping: Mapping;
  value: number;
}

export interface Estimate {
  value: number;
  /** The 95% interval, given two scenes or more. */
  interval?: [number, number];
}

/** `report` is the mean of low and high, of those that exist. `scorer` is of all three, if all exist. */
export type Averages = Partial<Record<Mapping | 'report' | 'scorer', Estimate>>;

/** For each mapping, a sum and then a count. */
type Totals = Float64Array;

function meansOf(totals: Totals): Partial<Record<keyof Averages, number>> {
  const [low, high, normal] = MAPPINGS.map((_, i) =>
    totals[2 * i + 1] ? totals[2 * i] / totals[2 * i + 1] : undefined,
  );
  const ranked = [low, high].filter((mean) => mean !== undefined);
  return {
    'low-normal': low,
    'high-normal': high,
    'normal-normal': normal,
    report: ranked.length > 0 ? ranked.reduce((sum, mean) => sum + mean) / ranked.length : undefined,
    scorer: ranked.length === 2 && normal !== undefined ? (ranked[0] + ranked[1] + normal) / 3 : undefined,
  };
}

function totalsByScene(samples: Sample[]): Totals[] {
  const scenes = new Map<string, Totals>();
  for (const { scene, mapping, value } of samples) {
    const totals = scenes.get(scene) ?? new Float64Array(2 * MAPPINGS.length);
    totals[2 * MAPPINGS.indexOf(mapping)] += value;
    totals[2 * MAPPINGS.indexOf(mapping) + 1]++;
    scenes.set(scene, totals);
  }
  return [...scenes.values()];
}

function added(parts: Totals[]): Totals {
  const sum = new Float64Array(2 * MAPPINGS.length);
  for (const part of parts) for (let i = 0; i < sum.length; i++) sum[i] += part[i];
  return sum;
}

/** Give it two models' differences frame by frame, and the intervals are paired. */
export function averagesOf(samples: Sample[]): Averages {
  const scenes = totalsByScene(samples);
  const whole = added(scenes);
  // A draw that lacks one of the mappings would estimate another quantity.
  const draws = Array.from({ length: scenes.length > 1 ? RESAMPLES : 0 }, (_, draw) =>
    added(scenes.map((_totals, pick) => scenes[hash(draw * scenes.length + pick) % scenes.length])),
  )
    .filter((totals) => MAPPINGS.every((_, i) => totals[2 * i + 1] > 0 || whole[2 * i + 1] === 0))
    .map(meansOf);
  const means = meansOf(whole);
  const averages: Averages = {};
  for (const name of [...MAPPINGS, 'report', 'scorer'] as const) {
    const value = means[name];
    if (value === undefined || samples.length === 0) continue;
    const drawn = draws.flatMap((draw) => draw[name] ?? []).sort((a, b) => a - b);
    const [low, high] = [0.025, 0.975].map((share) => drawn[Math.round(share * (drawn.length - 1))]);
    // With one scene to a mapping, every usable draw is the data itself.
    const varies = MAPPINGS.some(
      (mapping, i) =>
        (mapping === name || name === 'scorer' || (name === 'report' && i < 2)) &&
        scenes.filter((totals) => totals[2 * i + 1] > 0).length > 1,
    );
    averages[name] = varies && drawn.length > 0 ? { value, interval: [low, high] } : { value };
  }
  return averages;
}
