/** The baseline `edi`: removes a frame's motion blur by the event double integral (Pan et al., 2019). */
import { type Frame, planesOf, wholeOf } from '../imaging/frame';
import { applyChange, denoise } from '../imaging/log-change';
import { doubleIntegral, type Thresholds } from './double-integral';
import type { Events } from './events';
import type { TimeRange } from './window';

export const EDI_STEPS = 32;

/** Three planes of the frame at the middle of its exposure. With no events or no length, they are the frame's own. */
export function edi(
  frame: Frame,
  events: Events,
  exposure: TimeRange,
  thresholds: Thresholds,
): Float32Array<ArrayBuffer> {
  const region = wholeOf(frame);
  const change = doubleIntegral(events, exposure, { thresholds, steps: EDI_STEPS }, region);
  for (let i = 0; i < change.length; i++) change[i] = -change[i];
  const planes = planesOf(frame, region);
  applyChange(planes, denoise(change, frame));
  return planes;
}
