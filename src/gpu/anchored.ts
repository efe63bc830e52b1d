import {
  type Anchor,
  type AnchoredSpec,
  anchoredChannels,
  STEPS_PER_BIN,
  windowEdges,
} from '../events/anchored';
import { exposureEdges, LARGEST_LOG_CHANGE } from '../events/double-integral';
import type { Region } from '../imaging/frame';
import finishCode from './anchored-finish.wgsl?raw';
import scatterCode from './anchored-scatter.wgsl?raw';
import integralCode from './double-integral.wgsl?raw';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import type { PassSource } from './pass';
import { scatter, scatterPass } from './scatter';

const SCATTER = scatterPass('anchored.scatter', scatterCode);
const FINISH: PassSource = {
  label: 'anchored.finish',
  code: integralCode + finishCode,
  constants: { STEPS_PER_BIN, LARGEST_LOG_CHANGE },
};
export const ANCHORED_PASSES = [SCATTER, FINISH];

/** The twin of events/anchored.ts. It borrows a buffer of STEPS_PER_BIN planes for each of the exposure's bins. */
export function anchoredGrid(
  gpu: Gpu,
  events: GpuEvents,
  anchor: Anchor,
  spec: AnchoredSpec,
  region: Region,
): GPUBuffer {
  const { bins, exposure, counts, scale = 1 } = spec;
  const area = region.width * region.height;
  const channels = anchoredChannels(spec);
  const cells = gpu.zeros(4 * channels * area);
  if (events.parts.length === 0) return cells;
  const steps = exposure && anchor.exposure.to > anchor.exposure.from ? STEPS_PER_BIN * exposure.bins : 0;
  const thresholds = exposure && steps > 0 ? exposure.thresholds : [];
  const edges = [...windowEdges(anchor, bins), ...(steps > 0 ? exposureEdges(anchor.exposure, steps) : [])];
  const params = { bins, steps, countChannel: counts ? channels - 2 : 0 };
  const [stepSums, thresholdBuffer] = [
    gpu.zeros(4 * steps * area),
    gpu.upload(Float32Array.from(thresholds)),
  ];
  scatter(gpu, SCATTER, { events, edges, region }, params, [cells, stepSums]);
  gpu
    .pass(FINISH)
    .run(area, { ...params, area, scale, thresholdCount: thresholds.length }, [
      stepSums,
      thresholdBuffer,
      cells,
    ]);
  gpu.release(stepSums, thresholdBuffer);
  return cells;
}
