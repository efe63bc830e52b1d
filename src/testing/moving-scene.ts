import { eventsBetween, mergeEvents } from '../events/events';
import { simulate } from '../events/simulation';
import { windowRange } from '../events/window';
import { listedExposures } from '../formats/exposures';
import { hash } from '../imaging/random';
import { shift } from '../imaging/resample';
import { meanAlongPath } from '../imaging/shutter';
import { paint } from './synthetic';

const INTERVAL_US = 10_000;
/** Grey, as the sensor is, with edges of several events each. */
const BLOCKS = paint(96, 72, (x, y) => Array(3).fill(30 + (hash(99 * (y >> 4) + (x >> 4)) % 200)));

/** A camera that pans over a still, with a simulated sensor. A pose lasts one interval. */
export function movingScene({ on = 0.25, off = on, poses = 7, noiseHz = 2, still = BLOCKS } = {}) {
  const path = Array.from({ length: poses }, (_, pose) => ({ x: 2 * pose, y: pose }));
  const times = path.map((_, pose) => pose * INTERVAL_US);
  const sensor = {
    pos_thres: on,
    neg_thres: off,
    sigma_thres: 0.02,
    shot_noise_rate_hz: noiseHz,
    leak_rate_hz: 0,
    dvs_emulator_seed: 1,
    bayer: false,
  };
  let memory;
  const events = mergeEvents(
    path.slice(1).map((offsetAfter, index) => {
      const range = { from: times[index], to: times[index + 1] };
      const interval = {
        index,
        range,
        memory,
        before: still,
        after: still,
        offsetBefore: path[index],
        offsetAfter,
      };
      const simulated = simulate(interval, sensor);
      memory = simulated.memory;
      return simulated.events;
    }),
  );
  return {
    times,
    events,
    frames: path.map((offset) => shift(still, offset)),
    blurred: meanAlongPath(still, path),
    exposure: { from: 0, to: times.at(-1) },
  };
}

export function recordingOf({ frames, times, events, exposures }) {
  const between = async ({ from, to }) => eventsBetween(events, from, to);
  return {
    isSequence: frames.length > 1,
    frames: { count: frames.length, read: async (index) => frames[index] },
    times,
    exposures: exposures && listedExposures('list', exposures),
    events: { clock: 'shared', between, ofFrame: (frame, kind) => between(windowRange(times, frame, kind)) },
  };
}
