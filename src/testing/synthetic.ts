import { allocateEvents } from '../events/events';
import { blankFrame } from '../imaging/frame';
import { hash } from '../imaging/random';

export const EPOCH_US = 1_721_524_695_620_007;

export function seededRandom(seed) {
  let draws = 0;
  return (below) => hash(hash(seed) + draws++) % below;
}

export function eventsOf(rows) {
  const events = allocateEvents(rows.length);
  for (const [i, [t, x, y, p]] of rows.entries()) {
    [events.t[i], events.x[i], events.y[i], events.p[i]] = [t, x, y, p];
  }
  return events;
}

export function rowsOf({ t, x, y, p }) {
  return Array.from(t, (time, i) => [time, x[i], y[i], p[i]]);
}

/** Rows of t, x, y, p in time order. */
export function randomRows(count, { seed = 1, width = 64, height = 48, start = 1000, gap = 40 } = {}) {
  const random = seededRandom(seed);
  let time = start;
  return Array.from({ length: count }, () => {
    time += random(gap);
    return [time, random(width), random(height), random(2)];
  });
}

export function paint(width, height, colourAt) {
  const frame = blankFrame({ width, height });
  for (let i = 0; i < width * height; i++) frame.rgba.set(colourAt(i % width, Math.floor(i / width)), 4 * i);
  return frame;
}

/** Coloured blocks under a soft ramp. Another seed is another scene; `shift` moves it sideways. */
export function scene(width, height, { seed = 1, shift = 0, gain = 1 } = {}) {
  return paint(width, height, (x, y) => {
    const block = hash(hash(seed) + 1000 * Math.floor(y / 12) + Math.floor((x + shift) / 12));
    return [0, 8, 16].map((bits) => Math.round(gain * (20 + ((block >>> bits) & 127) + (80 * y) / height)));
  });
}

export function largestDifference(a, b) {
  if (a.length !== b.length) return Infinity;
  let largest = 0;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}
