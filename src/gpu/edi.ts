import { exposureEdges, LARGEST_LOG_CHANGE, type Thresholds } from '../events/double-integral';
import { EDI_STEPS, stepsFromMiddle } from '../events/edi';
import type { TimeRange } from '../events/window';
import { type Frame, planesOf, wholeOf } from '../imaging/frame';
import integralCode from './double-integral.wgsl?raw';
import code from './edi.wgsl?raw';
import type { GpuEvents } from './events';
import type { Gpu } from './gpu';
import { applyChange, changeFromSteps, LOG_UNIT } from './log-change';
import type { PassSource } from './pass';

const EDI: PassSource = {
  label: 'edi',
  code: integralCode + code,
  constants: { EDI_STEPS, LOG_UNIT, LARGEST_LOG_CHANGE },
};

/** The twin of events/edi.ts. The caller releases the planes. */
export function edi(
  gpu: Gpu,
  frame: Frame,
  events: GpuEvents,
  exposure: TimeRange,
  thresholds: Thresholds,
  instant = 0.5,
): GPUBuffer {
  const planes = gpu.upload(planesOf(frame, wholeOf(frame)));
  if (events.parts.length === 0 || exposure.to === exposure.from) return planes;
  const edges = exposureEdges(exposure, EDI_STEPS);
  const change = changeFromSteps(gpu, { events, edges, thresholds }, frame, (band, stepSums, target) =>
    gpu.pass(EDI).run(band.area, { ...band, steps: stepsFromMiddle(instant) }, [stepSums, target]),
  );
  applyChange(gpu, planes, change, frame);
  return planes;
}
