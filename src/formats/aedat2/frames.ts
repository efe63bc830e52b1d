import type { Frame, Size } from '../../imaging/frame';
import { recordsOf } from '../bytes/view';
import { statedExposure } from '../exposures';
import { demosaic } from '../image/demosaic';
import { frameOfSamples } from '../image/samples';
import { assertBlockFits } from '../limits';
import { UNSET_CLOCK, unwrap } from '../records/clock';
import type { RecordBlock } from '../records/record-stream';
import { readBytes } from '../source-file';
import type { FramePiece } from '../streams/stream';
import { CLOCK_PERIOD, davisColumn, davisRow, RECORD_BYTES } from './chips';

const SAMPLE_KIND = 0x80000c00 | 0;
const RESET = 0x80000000 | 0;
const SIGNAL = 0x80000400 | 0;
const WHITE = 1023;
/** USB drops a few samples now and then. */
const LOST_SHARE = 0.01;

export function hasFrameSamples(records: DataView): boolean {
  for (let at = 0; at + RECORD_BYTES <= records.byteLength; at += RECORD_BYTES) {
    if ((records.getInt32(at) & SAMPLE_KIND) === SIGNAL) return true;
  }
  return false;
}

/** A pixel's brightness is its reset level less its signal level. */
function decodeFrame(records: DataView, { width, height }: Size, mosaic?: string): Frame {
  const levels = new Int16Array(width * height);
  for (let at = 0; at < records.byteLength; at += RECORD_BYTES) {
    const address = records.getInt32(at);
    const kind = address & SAMPLE_KIND;
    if ((kind !== RESET && kind !== SIGNAL) || davisColumn(address) >= width) continue;
    const pixel = (height - 1 - davisRow(address)) * width + davisColumn(address);
    levels[pixel] += kind === RESET ? address & WHITE : -(address & WHITE);
  }
  if (mosaic) return demosaic(levels, { width, height }, mosaic, WHITE);
  return frameOfSamples(levels, { width, height, channels: 1, white: WHITE });
}

/** Finds a DAVIS's frames among its records. A readout runs from one corner to the opposite one. */
export class FrameFinder {
  private readonly clock = { ...UNSET_CLOCK };
  private readout = { start: 0, end: 0, time: 0, firstReset: 0, lastReset: 0, resets: 0, signals: 0 };
  private mayHaveEnded = true;

  constructor(
    private readonly blob: Blob,
    private readonly size: Size,
    private readonly mosaic?: string,
  ) {}

  /** The frames that these records show to be over. */
  framesIn({ records, offset, progress }: RecordBlock): FramePiece[] {
    const found: FramePiece[] = [];
    for (let at = 0; at < records.byteLength; at += RECORD_BYTES) {
      const address = records.getInt32(at);
      const time = unwrap(this.clock, records.getUint32(at + 4), CLOCK_PERIOD);
      const kind = address & SAMPLE_KIND;
      if (kind !== RESET && kind !== SIGNAL) continue;
      const isCorner = this.isCorner(address);
      if (kind === RESET && isCorner && this.mayHaveEnded) {
        found.push(...this.pending(progress));
        this.readout = {
          start: offset + at,
          end: 0,
          time: 0,
          firstReset: time,
          lastReset: time,
          resets: 0,
          signals: 0,
        };
      }
      this.mayHaveEnded = kind === SIGNAL && isCorner;
      if (kind === RESET) {
        this.readout.resets++;
        this.readout.lastReset = time;
      } else if (this.readout.signals++ === 0) this.readout.time = time;
      this.readout.end = offset + at + RECORD_BYTES;
    }
    return found;
  }

  /** The readout under way, if it amounts to one frame. */
  pending(progress: number): FramePiece[] {
    const { start, end, time, firstReset, lastReset, resets, signals } = this.readout;
    const isWhole = (samples: number): boolean =>
      Math.abs(samples / (this.size.width * this.size.height) - 1) < LOST_SHARE;
    if (!isWhole(resets) || !isWhole(signals)) return [];
    // A global shutter opens once every reset level is read. A rolling one is still reading them at the first signal.
    const exposure = statedExposure(lastReset <= time ? lastReset : firstReset, time);
    return [{ time, exposure, readFrame: this.later(start, end), progress }];
  }

  private isCorner(address: number): boolean {
    return (
      davisColumn(address) % (this.size.width - 1) === 0 && davisRow(address) % (this.size.height - 1) === 0
    );
  }

  private later(start: number, end: number): () => Promise<Frame> {
    return async () => {
      assertBlockFits(end - start);
      return decodeFrame(recordsOf(await readBytes(this.blob, start, end)), this.size, this.mosaic);
    };
  }
}
