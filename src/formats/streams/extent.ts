import type { Events } from '../../events/events';
import type { Size } from '../../imaging/frame';
import { FileError } from '../errors';
import { LIMITS } from '../limits';

export const KNOWN_SENSORS: Size[] = [
  [128, 128],
  [240, 180],
  [304, 240],
  [320, 240],
  [346, 260],
  [320, 320],
  [480, 360],
  [640, 480],
  [1280, 720],
  [1280, 800],
  [1280, 960],
].map(([width, height]) => ({ width, height }));

/** Up to this share of the events, or one event, may be strays. */
const STRAY_SHARE = 0.01;

/** One more than the largest coordinate, leaving out a few that lie far beyond the rest. */
function reach(coordinates: Uint16Array): number {
  const counts = new Uint32Array(LIMITS.sensorSide);
  let remaining = 0;
  for (let i = 0; i < coordinates.length; i++) {
    const coordinate = coordinates[i];
    if (coordinate >= LIMITS.sensorSide) continue;
    counts[coordinate]++;
    remaining++;
  }
  const mayStray = remaining < 20 ? 0 : Math.max(1, remaining * STRAY_SHARE);
  let end = 0;
  for (let coordinate = 0; remaining > 0; coordinate++) {
    if (counts[coordinate] === 0) continue;
    if (remaining <= mayStray && coordinate > 1.5 * end + 32) break;
    end = coordinate + 1;
    remaining -= counts[coordinate];
  }
  return end;
}

export function extentOf({ x, y }: Pick<Events, 'x' | 'y'>): Size {
  return { width: Math.max(reach(x), 1), height: Math.max(reach(y), 1) };
}

/** From here on, a coordinate is a negative one that has wrapped. */
const WRAPPED = 0xf000;

/** A few strays are dropped, but a sensor over the limit must not be cropped to it. */
export function assertWithinLimit(path: string, { x, y }: Pick<Events, 'x' | 'y'>): void {
  let [beyond, farthest] = [0, 0];
  for (let i = 0; i < x.length; i++) {
    const coordinate = Math.max(x[i], y[i]);
    if (coordinate < LIMITS.sensorSide || coordinate >= WRAPPED) continue;
    beyond++;
    farthest = Math.max(farthest, coordinate);
  }
  if (beyond > Math.max(1, x.length * STRAY_SHARE))
    throw new FileError(
      path,
      `its coordinates reach ${farthest}, over the limit of ${LIMITS.sensorSide} pixels a side`,
    );
}

export function fitsWithin(inner: Size, outer: Size): boolean {
  return inner.width <= outer.width && inner.height <= outer.height;
}

/** The smallest common sensor that the extent fills to at least this share on both axes. */
export function knownSensor(extent: Size, share: number): Size | undefined {
  return KNOWN_SENSORS.find(
    (sensor) =>
      fitsWithin(extent, sensor) &&
      extent.width >= share * sensor.width &&
      extent.height >= share * sensor.height,
  );
}
