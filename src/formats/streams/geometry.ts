import type { Events } from '../../events/events';
import { describeSize, type Size, sameSize } from '../../imaging/frame';
import type { Report } from '../report';
import { extentOf, fitsWithin, KNOWN_SENSORS, knownSensor } from './extent';

/** How a file's coordinates map onto the frames. */
export interface Geometry {
  swap: boolean;
  /** The first pixel's coordinate: 0 or 1. */
  origin: number;
  /** The events' own size, after any swap. */
  sensor: Size;
  /** The sensor is neither stated nor given by frames, so later events may enlarge it. */
  isGuessed: boolean;
  /** The frames' size, if the events are scaled to it. */
  scaleTo?: Size;
}

export interface Evidence {
  path: string;
  sample: Events;
  sensor?: Size;
  frameSize?: Size;
}

/** More than this share of events off the frame is a mismatch, not a few strays. */
const MISMATCH_SHARE = 0.02;

export function swapped({ width, height }: Size): Size {
  return { width: height, height: width };
}

/** With one pixel to spare, in case coordinates count from 1. */
function liesOn({ x, y }: Events, size: Size): boolean {
  let outside = 0;
  for (let i = 0; i < x.length; i++) if (x[i] > size.width || y[i] > size.height) outside++;
  return outside <= x.length * MISMATCH_SHARE || fitsWithin(extentOf({ x, y }), size);
}

/** A common sensor that the events fill from edge to edge, whether they count from 0 or from 1. */
function filledSensor({ x, y }: Pick<Events, 'x' | 'y'>, share = 0.98): Size | undefined {
  const { width, height } = extentOf({ x, y });
  return x.length < 1000 ? undefined : knownSensor({ width: width - 1, height: height - 1 }, share);
}

function inferSwap({ sample, sensor, frameSize }: Evidence): boolean {
  if (sensor && frameSize && !sameSize(sensor, frameSize) && sameSize(swapped(sensor), frameSize))
    return true;
  const size = sensor ?? frameSize ?? filledSensor({ x: sample.y, y: sample.x });
  return size !== undefined && !liesOn(sample, size) && liesOn(sample, swapped(size));
}

/** Counting from 1 shows as no 0 on either axis, with the size itself reached on one. */
function inferOrigin({ x, y }: Events, size: Size | undefined): '0' | '1' {
  const reachesSize = size !== undefined && (x.includes(size.width) || y.includes(size.height));
  const startsAtOne = x.includes(1) && y.includes(1) && !x.includes(0) && !y.includes(0);
  return reachesSize && startsAtOne ? '1' : '0';
}

export function guessSensor(events: Pick<Events, 'x' | 'y'>, origin: number): Size {
  const { width, height } = extentOf(events);
  const extent = { width: Math.max(width - origin, 1), height: Math.max(height - origin, 1) };
  return knownSensor(extent, 0.7) ?? extent;
}

/** Beside frames, events of no stated size share theirs, unless they show another. */
function sensorBeside(frameSize: Size, sample: Events, origin: number): Size {
  if (!liesOn(sample, frameSize)) return guessSensor(sample, origin);
  const filled = filledSensor(sample, 0.9);
  const isSmaller = filled && filled.width < 0.9 * frameSize.width && filled.height < 0.9 * frameSize.height;
  return isSmaller ? filled : frameSize;
}

function correctedSensor(inferred: Size, frameSize: Size | undefined, report: Report): Size | undefined {
  const sizes = new Map(
    [...(frameSize ? [frameSize] : []), ...KNOWN_SENSORS].map((size) => [describeSize(size), size]),
  );
  const options = {
    found: `As found: ${describeSize(inferred)}`,
    ...Object.fromEntries([...sizes.keys()].map((size) => [size, size])),
  };
  return sizes.get(report.decide<string>({ id: 'sensor', label: 'Sensor size', options, inferred: 'found' }));
}

function decideScaling(path: string, sensor: Size, frameSize: Size, report: Report): boolean {
  const sizes = `The events of ${path} are ${describeSize(sensor)} and the frames ${describeSize(frameSize)}`;
  const stretch = sensor.width / sensor.height / (frameSize.width / frameSize.height);
  if (sameSize(sensor, frameSize)) return false;
  const scaling = report.decide({
    id: 'scaling',
    label: 'Events to frames',
    options: {
      scale: `Scale ${describeSize(sensor)} to ${describeSize(frameSize)}`,
      keep: 'Keep the coordinates',
    },
    inferred:
      Math.abs(stretch - 1) < 0.02 ? 'scale' : { ask: `${sizes}, of another shape. How do they line up?` },
  });
  report.note(`${sizes}. Check the alignment with the events over the frame.`);
  return scaling === 'scale';
}

export function decideGeometry(evidence: Evidence, report: Report): Geometry {
  const { path, frameSize } = evidence;
  const axes = report.decide({
    id: 'axes',
    label: 'Axes',
    options: { stored: 'x is the column', swapped: 'x is the row (swapped)' },
    inferred: inferSwap(evidence) ? 'swapped' : 'stored',
  });
  const swap = axes === 'swapped';
  const sample = swap ? { ...evidence.sample, x: evidence.sample.y, y: evidence.sample.x } : evidence.sample;
  // A header may describe the columns as stored, or the sensor that they should have matched.
  const turnsHeader = swap && evidence.sensor && !liesOn(sample, evidence.sensor);
  const stated = turnsHeader && evidence.sensor ? swapped(evidence.sensor) : evidence.sensor;
  const origin = Number(
    report.decide({
      id: 'origin',
      label: 'First pixel',
      options: { '0': '0, 0', '1': '1, 1' },
      inferred: inferOrigin(sample, stated ?? filledSensor(sample) ?? frameSize),
    }),
  );
  const inferred =
    stated ?? (frameSize ? sensorBeside(frameSize, sample, origin) : guessSensor(sample, origin));
  const corrected = correctedSensor(inferred, frameSize, report);
  const sensor = corrected ?? inferred;
  if (!frameSize) return { swap, origin, sensor, isGuessed: !stated && !corrected };
  const scaleTo = decideScaling(path, sensor, frameSize, report) ? frameSize : undefined;
  return { swap, origin, sensor, scaleTo, isGuessed: false };
}
