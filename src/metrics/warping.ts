import { type Flow, flowBetween, warped } from '../imaging/flow';
import { type Frame, planesOf, sameSize, wholeOf } from '../imaging/frame';
import { greyPlane } from '../imaging/plane';

/** Lai et al.'s: where the references themselves do not match, the pixel was hidden or the flow is wrong. */
const OCCLUSION = 50;

interface Compared {
  picture: Frame;
  reference: Frame;
}

/** Every method of a frame has the same references. */
const motions = new WeakMap<Frame, { earlier: Frame; flow: Flow; weights: Float32Array }>();

/** At each pixel, the sum over the colours of (later − warped earlier)², on values from 0 to 1. */
function squaredErrors(earlier: Frame, later: Frame, flow: Flow): Float32Array {
  const { width, height } = later;
  const area = width * height;
  const [before, after] = [earlier, later].map(({ rgba }) =>
    planesOf({ width, height, rgba }, wholeOf(later)),
  );
  const errors = new Float32Array(area);
  for (const start of [0, area, 2 * area]) {
    const { values } = warped({ width, height, values: before.subarray(start, start + area) }, flow);
    for (let i = 0; i < area; i++) errors[i] += (after[start + i] - values[i]) ** 2;
  }
  return errors;
}

function motionBetween(earlier: Frame, later: Frame): { flow: Flow; weights: Float32Array } {
  const known = motions.get(later);
  if (known?.earlier === earlier) return known;
  const flow = flowBetween(greyPlane(later), greyPlane(earlier));
  const weights = squaredErrors(earlier, later, flow).map((error) => Math.exp(-OCCLUSION * error));
  // Otherwise each frame would keep all those before it alive.
  motions.delete(earlier);
  motions.set(later, { earlier, flow, weights });
  return { flow, weights };
}

/** How far a picture differs from the one before it, once that is moved as the references move. */
export function warpingError(earlier: Compared, later: Compared): number | undefined {
  if (!sameSize(earlier.picture, later.picture)) return undefined;
  const { flow, weights } = motionBetween(earlier.reference, later.reference);
  const errors = squaredErrors(earlier.picture, later.picture, flow);
  let [sum, total] = [0, 0];
  for (let i = 0; i < errors.length; i++) {
    sum += weights[i] * errors[i];
    total += weights[i];
  }
  return sum / (3 * total);
}
