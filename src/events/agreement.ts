/** How well events explain frames, for each shift of the events. */
import type { Frame } from '../imaging/frame';
import { blurred, emptyPlane, gradientsOf, greyPlane, type Plane, shrunk } from '../imaging/plane';
import type { Offset } from '../imaging/resample';
import { type Events, eventsBetween } from './events';
import { type TimeRange, weightBetween } from './window';

/** Keeps the noise of the darkest levels from deciding. */
const DARK = 10 / 255;
const MOST_EVENTS_CORRELATED = 40_000;
const FLOW_BLOCK = 24;

/** Shifts of `step` pixels, up to `reach` of them on each side of `centre`. Planes are `step` times smaller too. */
export interface Shifts {
  centre: Offset;
  reach: number;
  step: number;
}

export function shiftsOf({ centre, reach, step }: Shifts): Offset[] {
  const side = 2 * reach + 1;
  return Array.from({ length: side * side }, (_, index) => ({
    x: centre.x + step * ((index % side) - reach),
    y: centre.y + step * (Math.floor(index / side) - reach),
  }));
}

export function logPlane(frame: Frame, step: number): Plane {
  const plane = shrunk(greyPlane(frame), step);
  return { ...plane, values: plane.values.map((value) => Math.log(value + DARK)) };
}

/** Without single pixels' noise, and without what changes a whole area alike, such as exposure. */
export function detailOf(plane: Plane): Plane {
  const [fine, coarse] = [blurred(plane, 1), blurred(plane, 8)];
  for (let i = 0; i < fine.values.length; i++) fine.values[i] -= coarse.values[i];
  return fine;
}

export function powerOf({ values }: Plane): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * values[i];
  return sum;
}

/** The share of a plane's detail that single pixels' noise does not explain. Noise alone gives about 0. */
export function structureOf(plane: Plane): number {
  const smooth = blurred(plane, 1);
  const rough = { ...plane, values: plane.values.map((value, i) => value - smooth.values[i]) };
  return 1 - powerOf(rough) / 8 / (powerOf(detailOf(plane)) + 1e-12);
}

/** For each coordinate that lands on the plane, where it does. */
function landings(length: number, shift: number, step: number): Int32Array {
  const places = new Int32Array(Math.max(length * step - shift, 0));
  return places.map((_, coordinate) => Math.floor((coordinate + shift) / step));
}

/** Each pixel's ON less OFF events. With `exposures`, only as far as they lie between those two. */
export function netPlane(
  events: Events,
  like: Plane,
  { centre, step }: Shifts,
  exposures?: TimeRange[],
): Plane {
  const { t, x, y, p } = exposures ? eventsBetween(events, exposures[0].from, exposures[1].to) : events;
  const net = emptyPlane(like);
  const { width, height, values } = net;
  const [columns, rows] = [landings(width, centre.x, step), landings(height, centre.y, step)];
  for (let i = 0; i < t.length; i++) {
    if (x[i] >= columns.length || y[i] >= rows.length) continue;
    const column = columns[x[i]];
    const row = rows[y[i]];
    if (column >= 0 && row >= 0)
      values[row * width + column] += (2 * p[i] - 1) * (exposures ? weightBetween(exposures, t[i]) : 1);
  }
  return net;
}

/**
 * For each bin of time and each shift, the sum of the events' polarities times the plane where they land. Any
 * weighting in time is then a sum over the bins.
 */
export function binnedProducts(
  { t, x, y, p }: Events,
  plane: Plane,
  { centre, reach, step }: Shifts,
  binOf: (time: number) => number,
): Map<number, Float64Array> {
  const { width, height, values } = plane;
  const side = 2 * reach + 1;
  const every = Math.ceil(t.length / MOST_EVENTS_CORRELATED);
  const bins = new Map<number, Float64Array>();
  for (let i = 0; i < t.length; i += every) {
    const bin = binOf(t[i]);
    const sums = bins.get(bin) ?? new Float64Array(side * side);
    bins.set(bin, sums);
    const left = Math.floor((x[i] + centre.x) / step) - reach;
    const top = Math.floor((y[i] + centre.y) / step) - reach;
    const weight = every * (2 * p[i] - 1);
    const end = Math.min(side, width - left);
    for (let row = Math.max(0, -top); row < Math.min(side, height - top); row++)
      for (let column = Math.max(0, -left); column < end; column++)
        sums[row * side + column] += weight * values[(top + row) * width + left + column];
  }
  return bins;
}

/**
 * A moving edge fires in proportion to its gradient along the motion. This gives, for each shift, the share of the
 * events' detail that one motion in each block explains.
 */
export function explainedByMotion(log: Plane, net: Plane, reach: number): Float64Array {
  const { width, height } = log;
  const [gx, gy] = gradientsOf(detailOf(log)).map(({ values }) => values);
  const detail = detailOf(net);
  const side = 2 * reach + 1;
  const explained = new Float64Array(side * side);
  let total = 1e-12;
  for (let top = reach; top + FLOW_BLOCK + reach <= height; top += FLOW_BLOCK) {
    for (let left = reach; left + FLOW_BLOCK + reach <= width; left += FLOW_BLOCK) {
      for (let shift = 0; shift < side * side; shift++) {
        const offset = (Math.floor(shift / side) - reach) * width + (shift % side) - reach;
        let [xx, xy, yy, ex, ey, ee] = [1e-4, 0, 1e-4, 0, 0, 0];
        for (let row = top; row < top + FLOW_BLOCK; row++) {
          for (let i = row * width + left; i < row * width + left + FLOW_BLOCK; i++) {
            const [u, v, e] = [gx[i + offset], gy[i + offset], detail.values[i]];
            xx += u * u;
            xy += u * v;
            yy += v * v;
            ex += e * u;
            ey += e * v;
            ee += e * e;
          }
        }
        explained[shift] += (yy * ex * ex - 2 * xy * ex * ey + xx * ey * ey) / (xx * yy - xy * xy);
        if (shift === 0) total += ee;
      }
    }
  }
  return explained.map((share) => share / total);
}
