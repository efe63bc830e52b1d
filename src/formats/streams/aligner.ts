import { allocateEvents, type Events, sliceEvents, sortEvents } from '../../events/events';
import type { Size } from '../../imaging/frame';
import type { Offset } from '../../imaging/resample';
import type { Report } from '../report';
import { assertWithinLimit, fitsWithin } from './extent';
import { decideGeometry, type Evidence, type Geometry, guessSensor } from './geometry';

export function timeShiftOf(report: Report): number {
  return Math.round(1000 * report.amount('timeShift', 'Time shift (ms)'));
}

/** Brings a file's events into the frames' pixels and clock: sorted, and none off the sensor. */
export class Aligner {
  readonly timeShiftUs: number;
  private readonly path: string;
  private readonly geometry: Geometry;
  private readonly flip: string;
  private readonly invert: number;
  /** In the frames' pixels. */
  private readonly shift: Offset;

  constructor(evidence: Evidence, report: Report) {
    this.path = evidence.path;
    if (!evidence.sensor) assertWithinLimit(this.path, evidence.sample);
    this.geometry = decideGeometry(evidence, report);
    this.flip = report.decide({
      id: 'flip',
      label: 'Flip',
      options: { none: 'None', x: 'Left to right', y: 'Top to bottom', xy: 'Both' },
      inferred: 'none',
    });
    const polarity = report.decide({
      id: 'polarity',
      label: 'Polarity',
      options: { stored: 'As stored', inverted: 'Inverted' },
      inferred: 'stored',
    });
    this.invert = Number(polarity === 'inverted');
    const [x, y] = ['x', 'y'].map((axis) =>
      Math.round(report.amount(`${axis}Shift`, `Shift in ${axis} (pixels)`)),
    );
    this.shift = { x, y };
    this.timeShiftUs = timeShiftOf(report);
  }

  get sensor(): Size {
    return this.geometry.sensor;
  }

  private get isShifted(): boolean {
    return this.shift.x !== 0 || this.shift.y !== 0;
  }

  align(raw: Events): Events {
    const { geometry } = this;
    const oriented = geometry.swap ? { ...raw, x: raw.y, y: raw.x } : raw;
    const aligned = this.place(oriented);
    if (!geometry.isGuessed || this.isShifted || aligned.t.length === raw.t.length) return aligned;
    assertWithinLimit(this.path, raw);
    const seen = guessSensor(oriented, geometry.origin);
    if (fitsWithin(seen, geometry.sensor)) return aligned;
    const { width, height } = geometry.sensor;
    geometry.sensor = { width: Math.max(width, seen.width), height: Math.max(height, seen.height) };
    return this.place(oriented);
  }

  /** Most files need nothing done. A view of a larger buffer is copied all the same, to let that go. */
  private isInPlace({ t, x, y }: Events): boolean {
    const { origin, sensor, scaleTo } = this.geometry;
    const isCorrected = origin !== 0 || this.flip !== 'none' || this.invert !== 0 || this.timeShiftUs !== 0;
    if (isCorrected || this.isShifted || scaleTo || t.byteLength < t.buffer.byteLength) return false;
    const { width, height } = sensor;
    for (let i = 0; i < x.length; i++) if (x[i] >= width || y[i] >= height) return false;
    return true;
  }

  private place(events: Events): Events {
    if (this.isInPlace(events)) return sortEvents(events);
    const { t, x, y, p } = events;
    const { origin, sensor, scaleTo = sensor } = this.geometry;
    const { width, height } = sensor;
    const flipX = this.flip.includes('x');
    const flipY = this.flip.includes('y');
    const scaleX = scaleTo.width / width;
    const scaleY = scaleTo.height / height;
    const placed = allocateEvents(t.length);
    let count = 0;
    for (let i = 0; i < t.length; i++) {
      const column = x[i] - origin;
      const row = y[i] - origin;
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const across = ((flipX ? width - 1 - column : column) + 0.5) * scaleX + this.shift.x;
      const down = ((flipY ? height - 1 - row : row) + 0.5) * scaleY + this.shift.y;
      if (across < 0 || across >= scaleTo.width || down < 0 || down >= scaleTo.height) continue;
      placed.t[count] = t[i] + this.timeShiftUs;
      placed.x[count] = across;
      placed.y[count] = down;
      placed.p[count++] = p[i] ^ this.invert;
    }
    return sortEvents(sliceEvents(placed, 0, count));
  }
}
