/** Dense optical flow by Lucas and Kanade's method, from coarse to fine. */
import { blurred, emptyPlane, gradientsOf, localProduct, type Plane, shrunk, valueAt } from './plane';

/** For each pixel, how far across and down its match lies. */
export type Flow = [Plane, Plane];

const SMALLEST_SIDE = 16;
const RADIUS = 4;
const ITERATIONS = 3;
/** Keeps the flow of the coarser level where there is no texture. */
const DAMPING = 1e-5;

function enlarged(coarse: Plane, { width, height }: Plane): Plane {
  const fine = emptyPlane({ width, height });
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++)
      fine.values[y * width + x] = 2 * valueAt(coarse, x / 2 - 0.25, y / 2 - 0.25);
  return fine;
}

/** The plane as seen from where the flow starts. */
export function warped(plane: Plane, [across, down]: Flow): Plane {
  const seen = emptyPlane(plane);
  for (let y = 0, i = 0; y < plane.height; y++)
    for (let x = 0; x < plane.width; x++, i++)
      seen.values[i] = valueAt(plane, x + across.values[i], y + down.values[i]);
  return seen;
}

export function flowBetween(from: Plane, to: Plane): Flow {
  const isCoarsest = Math.min(from.width, from.height) < 2 * SMALLEST_SIDE;
  const coarse = isCoarsest ? undefined : flowBetween(shrunk(from, 2), shrunk(to, 2));
  const start = (axis: number): Plane => (coarse ? enlarged(coarse[axis], from) : emptyPlane(from));
  let flow: Flow = [start(0), start(1)];
  const [gx, gy] = gradientsOf(from);
  const [xx, xy, yy] = [
    localProduct(gx, gx, RADIUS),
    localProduct(gx, gy, RADIUS),
    localProduct(gy, gy, RADIUS),
  ];
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const error = warped(to, flow);
    for (let i = 0; i < xx.length; i++) error.values[i] = from.values[i] - error.values[i];
    const [ex, ey] = [localProduct(gx, error, RADIUS), localProduct(gy, error, RADIUS)];
    for (let i = 0; i < xx.length; i++) {
      const determinant = (xx[i] + DAMPING) * (yy[i] + DAMPING) - xy[i] * xy[i];
      flow[0].values[i] += ((yy[i] + DAMPING) * ex[i] - xy[i] * ey[i]) / determinant;
      flow[1].values[i] += ((xx[i] + DAMPING) * ey[i] - xy[i] * ex[i]) / determinant;
    }
    flow = [blurred(flow[0], 2), blurred(flow[1], 2)];
  }
  return flow;
}
