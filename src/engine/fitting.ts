import type { Events } from '../events/events';
import { type Frame, type Size, sameSize } from '../imaging/frame';
import { reduce, scaleSize } from '../imaging/resample';
import type { Manifest } from '../inference/manifest';

/** The default model keeps 64 bytes of features a pixel; this holds a phone's photo in under 1 GB. */
const MOST_PIXELS = 12_600_000;
/** The largest texture that every WebGPU device offers. */
const LONGEST_SIDE = 8192;
/** Leaves room for padding. */
const USABLE_SHARE = 0.97;

/** The size at which a frame is restored: its own, unless memory or the GPU's buffers forbid it. */
export function workingSize(size: Size, manifest: Manifest, largestTensor: number): Size {
  const isOnePiece = manifest.stages.length > 0 && manifest.tileMargin === undefined && !manifest.fixedSize;
  const channels = isOnePiece ? Math.max(manifest.events?.bins ?? 0, manifest.widestTensor) : 3;
  const pixels = Math.min(MOST_PIXELS, (USABLE_SHARE * largestTensor) / channels);
  const longest = Math.max(size.width, size.height);
  return scaleSize(size, Math.min(1, Math.sqrt(pixels / size.width / size.height), LONGEST_SIDE / longest));
}

export function fitFrame(frame: Frame, size: Size): Frame {
  return sameSize(frame, size) ? frame : reduce(frame, size);
}

export function fitEvents(events: Events, from: Size, to: Size): Events {
  if (sameSize(from, to)) return events;
  return {
    ...events,
    x: events.x.map((x) => (x * to.width) / from.width),
    y: events.y.map((y) => (y * to.height) / from.height),
  };
}
