/** Every metric, once. The page's choices, the command's options and all tables and exports follow this list. */
import type { Frame } from '../imaging/frame';
import { blockErrors, flickerBetween } from './flicker';
import { pixelScores, ssimOf } from './scores';
import { warpingError } from './warping';

export const LPIPS_NETWORKS = ['alex', 'vgg'] as const;
export type LpipsNetwork = (typeof LPIPS_NETWORKS)[number];

export interface Compared {
  picture: Frame;
  reference: Frame;
}

export interface Scored extends Compared {
  /** In a sequence, the frame that was scored before this one. */
  earlier?: Compared;
  lpips(network: LpipsNetwork): Promise<number>;
}

export interface Metric {
  label: string;
  digits: number;
  best: 'highest' | 'lowest';
  /** A slow one is measured only when asked for. */
  isOptional?: boolean;
  /** Whose weights it needs. */
  network?: LpipsNetwork;
  measure(scored: Scored): number | undefined | Promise<number>;
}

/** Two metrics, or two frames in a row, ask for the same. */
function onceAPicture<T>(work: (picture: Frame, reference: Frame) => T): (compared: Compared) => T {
  const known = new WeakMap<Frame, { reference: Frame; result: T }>();
  return ({ picture, reference }) => {
    const last = known.get(picture);
    const result = last?.reference === reference ? last.result : work(picture, reference);
    known.set(picture, { reference, result });
    return result;
  };
}

const errorsOf = onceAPicture(blockErrors);
const differencesOf = onceAPicture(pixelScores);

// biome-ignore format: a row a metric
const LIST = {
  psnr: { label: 'PSNR', digits: 2, best: 'highest', measure: (s) => differencesOf(s).psnr },
  ssim: { label: 'SSIM', digits: 4, best: 'highest', measure: (s) => ssimOf(s.picture, s.reference) },
  l1: { label: 'L1', digits: 4, best: 'lowest', measure: (s) => differencesOf(s).l1 },
  flicker: { label: 'Flicker', digits: 2, best: 'lowest', measure: (s) => s.earlier && flickerBetween(errorsOf(s.earlier), errorsOf(s)) },
  warping: { label: 'Warping error', digits: 5, best: 'lowest', isOptional: true, measure: (s) => s.earlier && warpingError(s.earlier, s) },
  'lpips-alex': { label: 'LPIPS (AlexNet)', digits: 4, best: 'lowest', isOptional: true, network: 'alex', measure: (s) => s.lpips('alex') },
  'lpips-vgg': { label: 'LPIPS (VGG)', digits: 4, best: 'lowest', isOptional: true, network: 'vgg', measure: (s) => s.lpips('vgg') },
} satisfies Record<string, Metric>;

export type MetricId = keyof typeof LIST;
export type MetricValues = Partial<Record<MetricId, number>>;

export const METRICS: Record<MetricId, Metric> = LIST;
export const METRIC_IDS = Object.keys(LIST) as MetricId[];

/** Those that are always measured, and the optional ones among `asked`, in the list's order. */
export function metricsWith(asked: readonly string[]): MetricId[] {
  return METRIC_IDS.filter((id) => !METRICS[id].isOptional || asked.includes(id));
}

/** The value with its sign turned where need be, so that more is better. */
export function merit(metric: MetricId, value: number): number {
  return METRICS[metric].best === 'highest' ? value : -value;
}
