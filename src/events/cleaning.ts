/** Filters that remove events which show nothing of the scene. Each reads only the events that it is given. */
import type { Cleaning } from '../contract/cleanings';
import type { Size } from '../imaging/frame';
import { blurred, emptyPlane } from '../imaging/plane';
import { allocateEvents, type Events, sliceEvents } from './events';

/** For each event, 1 if it goes. */
type Marks = Uint8Array;

function countsOf({ x, y }: Events, size: Size): Float32Array<ArrayBuffer> {
  const { values } = emptyPlane(size);
  for (let i = 0; i < x.length; i++) values[y[i] * size.width + x[i]]++;
  return values;
}

function inPixels({ x, y }: Events, { width }: Size, isMarked: (pixel: number) => boolean): Marks {
  const marks = new Uint8Array(x.length);
  for (let i = 0; i < x.length; i++) marks[i] = Number(isMarked(y[i] * width + x[i]));
  return marks;
}

/** A hot pixel fires far more than any but one of its neighbours. An edge, however thin, has two that keep up. */
function hotPixels(events: Events, size: Size): Marks {
  const { width } = size;
  const counts = countsOf(events, size);
  const around = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  const isHot = counts.map((count, pixel) =>
    Number(count >= 6 && around.filter((step) => 3 * counts[pixel + step] + 3 > count).length < 2),
  );
  return inPixels(events, size, (pixel) => isHot[pixel] > 0);
}

/** Lamps flicker at twice the frequency of the mains. */
const LAMP_HZ = [100, 120];

/** For each event, 1 if it is an OFF that follows an ON in its pixel. And each pixel's number of those. */
function turnsOf({ x, y, p }: Events, { width, height }: Size): { isTurn: Marks; turns: Uint16Array } {
  const isTurn = new Uint8Array(p.length);
  // Each pixel's count shares a number with its last polarity, so that an event touches memory once.
  const states = new Uint16Array(width * height);
  for (let i = 0; i < p.length; i++) {
    const pixel = y[i] * width + x[i];
    const turn = states[pixel] & ~p[i] & 1;
    isTurn[i] = turn;
    states[pixel] = ((states[pixel] & ~1) + 2 * turn) | p[i];
  }
  for (let pixel = 0; pixel < states.length; pixel++) states[pixel] >>= 1;
  return { isTurn, turns: states };
}

/** A lamp's pixels turn from ON to OFF at the same phase in each period. All events in and around them go. */
function flicker(events: Events, size: Size): Marks {
  const { t, x, y } = events;
  const { isTurn, turns } = turnsOf(events, size);
  const fewest = Math.max(3, (0.4 * LAMP_HZ[0] * ((t.at(-1) ?? 0) - t[0])) / 1e6);
  const phases = LAMP_HZ.map(() => new Float32Array(2 * turns.length));
  for (let i = 0; i < t.length; i++) {
    const pixel = y[i] * size.width + x[i];
    if (!(turns[pixel] * isTurn[i] >= fewest)) continue;
    for (const [index, hertz] of LAMP_HZ.entries()) {
      const angle = (2 * Math.PI * hertz * (t[i] - t[0])) / 1e6;
      phases[index][2 * pixel] += Math.cos(angle);
      phases[index][2 * pixel + 1] += Math.sin(angle);
    }
  }
  const steady = emptyPlane(size);
  for (let pixel = 0; pixel < turns.length; pixel++) {
    if (
      turns[pixel] >= fewest &&
      phases.some((sums) => Math.hypot(sums[2 * pixel], sums[2 * pixel + 1]) > 0.85 * turns[pixel])
    )
      steady.values[pixel] = 1;
  }
  if (!steady.values.includes(1)) return new Uint8Array(t.length);
  // Noise is in step by chance here and there, but not in most of a patch.
  const lamps = blurred(steady, 1).values.map((share) => Number(share > 0.5));
  const near = blurred({ ...steady, values: lamps }, 3).values;
  return inPixels(events, size, (pixel) => near[pixel] > 1e-3);
}

const SUPPORT = { radius: 2, us: 12_000, pixels: 24 };
/** The chance that noise alone gives an event enough support to stay. */
const CHANCE = 0.01;
const QUIET_BLOCK = 16;

/** The events of a pixel, where the scene is quiet: in the block below which lie a fifth of them. */
function backgroundOf({ x, y }: Events, { width, height }: Size): number {
  const [columns, rows] = [width, height].map((side) => Math.max(Math.floor(side / QUIET_BLOCK), 1));
  const blocks = new Uint32Array(columns * rows);
  for (let i = 0; i < x.length; i++)
    blocks[Math.floor((y[i] * rows) / height) * columns + Math.floor((x[i] * columns) / width)]++;
  return (blocks.sort()[Math.floor(blocks.length / 5)] * blocks.length) / (width * height);
}

/** The least count that a Poisson variable of this mean reaches with no more than CHANCE. */
function supportNeeded(mean: number): number {
  let [count, term, below] = [1, Math.exp(-mean), Math.exp(-mean)];
  while (below < 1 - CHANCE && count < SUPPORT.pixels) {
    term *= mean / count++;
    below += term;
  }
  return count;
}

/** Background noise lacks events of its own polarity in the pixels around it, at about its time. */
function noise(events: Events, size: Size): Marks {
  const { t, x, y, p } = events;
  const { radius, us, pixels } = SUPPORT;
  const span = Math.max((t.at(-1) ?? 0) - t[0], 1);
  const needed = supportNeeded((pixels * backgroundOf(events, size) * Math.min(2 * us, span)) / span / 2);
  const stride = size.width + 2 * radius;
  const area = stride * (size.height + 2 * radius);
  const recent = new Uint16Array(2 * area);
  const cellOf = (i: number): number => p[i] * area + (y[i] + radius) * stride + x[i] + radius;
  const marks = new Uint8Array(t.length);
  for (let i = 0, first = 0, end = 0; i < t.length; i++) {
    while (end < t.length && t[end] <= t[i] + us) recent[cellOf(end++)]++;
    while (t[first] < t[i] - us) recent[cellOf(first++)]--;
    const own = cellOf(i);
    let support = -1;
    for (let row = own - radius * stride; row <= own + radius * stride; row += stride)
      for (let cell = row - radius; cell <= row + radius; cell++) support += Math.min(recent[cell], 1);
    marks[i] = Number(support < needed);
  }
  return marks;
}

const MARKERS = { removeHotPixels: hotPixels, removeFlicker: flicker, removeNoise: noise };

/** The events that are left. */
export function without(cleaning: Cleaning, events: Events, size: Size): Events {
  const marks = MARKERS[cleaning](events, size);
  if (!marks.includes(1)) return events;
  const kept = allocateEvents(marks.length);
  let count = 0;
  for (let i = 0; i < marks.length; i++) {
    kept.t[count] = events.t[i];
    kept.x[count] = events.x[i];
    kept.y[count] = events.y[i];
    kept.p[count] = events.p[i];
    count += 1 - marks[i];
  }
  return sliceEvents(kept, 0, count);
}
