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

function holds(totals: Totals, mapping: Mapping): boolean {
  return totals[2 * MAPPINGS.indexOf(mapping) + 1] > 0;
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
  const draws = Array.from({ length: scenes.length > 1 ? RESAMPLES : 0 }, (_, draw) => {
    const picks = scenes.map((_totals, pick) => scenes[hash(draw * scenes.length + pick) % scenes.length]);
    const totals = added(picks);
    return { totals, means: meansOf(totals), isData: new Set(picks).size === scenes.length };
  });
  const means = meansOf(whole);
  const averages: Averages = {};
  for (const name of [...MAPPINGS, 'report', 'scorer'] as const) {
    const value = means[name];
    if (value === undefined) continue;
    const own = name === 'scorer' ? MAPPINGS : name === 'report' ? MAPPINGS.slice(0, 2) : [name];
    const needed = own.filter((mapping) => holds(whole, mapping));
    // A draw that lacks one of these mappings would estimate another quantity.
    const usable = draws.filter(({ totals }) => needed.every((mapping) => holds(totals, mapping)));
    const varies =
      usable.some(({ isData }) => !isData) &&
      needed.some((mapping) => scenes.filter((totals) => holds(totals, mapping)).length > 1);
    const drawn = usable.flatMap((draw) => draw.means[name] ?? []).sort((a, b) => a - b);
    const [low, high] = [0.025, 0.975].map((share) => drawn[Math.round(share * (drawn.length - 1))]);
    averages[name] = varies ? { value, interval: [low, high] } : { value };
  }
  return averages;
}
