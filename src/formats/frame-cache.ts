import { LRUCache } from 'lru-cache';
import { bytesOf, type Frame } from '../imaging/frame';
import type { FrameTrack } from './recording';

/** Enough for a frame and both its neighbours at 12 megapixels. */
const CACHE_BYTES = 160 * 2 ** 20;
/** More than a model, a shutter or a time average reads around one frame. */
const CACHE_FRAMES = 32;

/** A larger frame would push out one that is still needed. */
const MOST_BYTES_AHEAD = CACHE_BYTES / 8;

/** With `decodesAhead`, reading in order starts the next frame too. The track has to allow two reads at once. */
export function cachedFrames(track: FrameTrack, { decodesAhead = false } = {}): FrameTrack {
  let ahead: { index: number; frame: Promise<Frame | undefined> } | undefined;
  const cache = new LRUCache<number, Frame>({
    max: CACHE_FRAMES,
    maxSize: CACHE_BYTES,
    sizeCalculation: (frame) => Math.min(bytesOf(frame), CACHE_BYTES),
  });
  return {
    get count() {
      return track.count;
    },
    name: (index) => track.name(index),
    async read(index) {
      const known = cache.get(index);
      if (known) return known;
      const frame = (ahead?.index === index && (await ahead.frame)) || (await track.read(index));
      cache.set(index, frame);
      const next = index + 1;
      const isInOrder = cache.has(index - 1) && next < track.count && !cache.has(next);
      // A frame that fails here is read again when it is wanted, and says so then.
      if (decodesAhead && isInOrder && bytesOf(frame) <= MOST_BYTES_AHEAD)
        ahead = { index: next, frame: track.read(next).catch(() => undefined) };
      return frame;
    },
  };
}
