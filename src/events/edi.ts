/** The baseline `edi`: removes a frame's motion blur by the event double integral (Pan et al., 2019). */
import { type Frame, planesOf, wholeOf } from '../imaging/frame';
import { applyChange, denoise } from '../imaging/log-change';
import { doubleIntegral, exposureEdges, type Thresholds } from './double-integral';
import { type Events, eventsBetween } from './events';
import type { TimeRange } from './window';

export const EDI_STEPS = 32;

export function stepsFromMiddle(instant: number): number {
  return Math.round(EDI_STEPS * (instant - 0.5));
}

/** Three planes of the frame at `instant`, a share of its exposure. With no events or no length, they are the frame's own. */
export function edi(
  frame: Frame,
  events: Events,
  exposure: TimeRange,
  thresholds: Thresholds,
  instant = 0.5,
): Float32Array<ArrayBuffer> {
  const region = wholeOf(frame);
  const change = doubleIntegral(events, exposure, { thresholds, steps: EDI_STEPS }, region);
  for (let i = 0; i < change.length; i++) change[i] = -change[i];
  const edges = exposureEdges(exposure, EDI_STEPS);
  const steps = stepsFromMiddle(instant);
  const [from, to] = [edges[EDI_STEPS / 2], edges[EDI_STEPS / 2 + steps]].sort((a, b) => a - b);
  const { x, y, p } = eventsBetween(events, from, to);
  for (let i = 0; i < p.length; i++)
    change[y[i] * frame.width + x[i]] += Math.sign(steps) * (p[i] ? thresholds.on : -thresholds.off);
  const planes = planesOf(frame, region);
  applyChange(planes, denoise(change, frame));
  return planes;
}
