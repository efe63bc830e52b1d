import { randomEvents } from '../../engine/smoke-test';
import { eventsBetween } from '../../events/events';
import { windowRange } from '../../events/window';
import { listedExposures } from '../../formats/exposures';
import type { EventTrack, Recording } from '../../formats/recording';
import { blankFrame, type Frame, type Size } from '../../imaging/frame';
import { hash } from '../../imaging/random';

const INTERVAL_US = 40_000;

function blocks(size: Size, shift: number): Frame {
  const frame = blankFrame(size);
  for (let i = 0; i < frame.rgba.length; i++) {
    const [x, y] = [((i >> 2) % size.width) + shift, Math.floor(i / 4 / size.width)];
    if (i % 4 !== 3)
      frame.rgba[i] = 4 + (hash(4 * (999 * (y >> 4) + (x >> 4)) + (i % 4)) % 40) + (hash(i + shift) % 4);
  }
  return frame;
}

/** A pan over dark blocks, in memory, with about one event a pixel in each frame's window. */
export function benchScene(size: Size, count: number): Recording {
  const frames = Array.from({ length: count }, (_, frame) => blocks(size, 2 * frame));
  const times = frames.map((_, frame) => (frame + 0.5) * INTERVAL_US);
  const events = randomEvents(Math.floor((size.width * size.height * count) / 2), size, count * INTERVAL_US);
  const between: EventTrack['between'] = ({ from, to }) => Promise.resolve(eventsBetween(events, from, to));
  return {
    name: 'Benchmark',
    format: 'Generated',
    isSequence: true,
    times,
    exposures: listedExposures(
      'list',
      times.map((time) => ({ from: time - INTERVAL_US / 4, to: time + INTERVAL_US / 4 })),
    ),
    frames: { count, name: String, read: (frame) => Promise.resolve(frames[frame]) },
    events: {
      origin: 'simulated',
      clock: 'shared',
      between,
      ofFrame: (frame, kind, task) => between(windowRange(times, frame, kind), task),
    },
  };
}
